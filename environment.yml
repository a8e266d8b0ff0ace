# For Binder, JupyterHub and conda. A test keeps this list in step with pyproject.toml.
name: linear-regression
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - anywidget>=0.9
  - beautifulsoup4>=4.12
  - contourpy>=1.3
  - ipykernel>=6.29
  - ipywidgets>=8.1
  - jupyter-server-mathjax>=0.2.6
  - jupyterlab>=4.4
  - lark>=1.2
  - matplotlib-base>=3.10
  - nbclient>=0.10
  - nbconvert>=7.16
  - nbformat>=5.10
  - nbval>=0.11
  - numpy>=2.0
  - openpyxl>=3.1
  - pandas>=3.0
  - pillow>=10
  - psutil>=5.9
  - python-calamine>=0.3
  - python-flint>=0.8
  - scikit-learn>=1.6
  - scipy>=1.15
  - sympy>=1.14
  - threadpoolctl>=3.5
  - tqdm>=4.66
  - pip
  - pip:
      - -e .  # this also brings jupyterlab-deck, from PyPI
