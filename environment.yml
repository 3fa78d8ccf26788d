# conda env create -f environment.yml && conda activate shiftlab && shiftlab start my-course --open
name: shiftlab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.15
  - pip
  - pip:
      - -c constraints.txt
      - -e .
