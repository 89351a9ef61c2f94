channels: [conda-forge]
dependencies:
  - python=3.12
  - spacy-model-en_core_web_sm=3.8
  - pytorch-cpu=2.10.0
  - transformers=5.17.0
  - tokenizers=0.23.3
  - onnx=1.21.0
  - onnxruntime=1.24.2
