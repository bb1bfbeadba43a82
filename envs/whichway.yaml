# The jobs' environment under `snakemake --sdm conda`. The package itself comes from the checkout.
channels:
  - conda-forge
dependencies:
  - python >=3.11,<3.13
  - pip
  - huggingface_hub >=0.34
  - jinja2 >=3.1.5
  - lxml >=6
  - matplotlib-base >=3.9
  - numba >=0.61
  - numpy >=2.0
  - pandas >=2.2.2
  - pillow >=11.3
  - pyarrow >=17
  - pydantic >=2.9
  - pyyaml >=6
  - safetensors >=0.4.5
  - scipy >=1.13
  - threadpoolctl >=3.5
  - pip:
      - anyascii>=0.3.2
      - onnx>=1.18
      - onnxruntime>=1.23
      - opencv-python-headless>=4.10.0.84
      - openexr>=3.5
      - pi-heif>=1.0
      - sentencepiece>=0.2.1
