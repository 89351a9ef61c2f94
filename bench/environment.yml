channels: [conda-forge]
dependencies:
  - python=3.11
  - spacy-model-en_core_web_sm=3.8
  - pip
  - pip:
      - huggingface_hub
      - onnxruntime
      - tokenizers>=1,<2
