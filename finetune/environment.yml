# pytorch is the GPU build where the machine has CUDA, and the CPU build elsewhere.
channels: [conda-forge]
dependencies:
  - python=3.12
  - pytorch=2.10.0
  - transformers=5.17.0
  - tokenizers=0.23.3
  - safetensors=0.8.0
  - huggingface_hub=1.32.0
  - numpy=2.5.4
