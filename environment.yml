# For Binder, JupyterHub and conda: Python from conda-forge, and the tested versions from PyPI.
name: linear-regression
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pip
  - pip:
      - -c constraints.txt
      - -e .[slides]
