site_name: robustgraph
theme:
  name: readthedocs
  highlightjs: false
validation:
  omitted_files: warn
  anchors: warn
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options:
            docstring_style: numpy
            docstring_options:
              warn_missing_types: false
              warn_unknown_params: false
            heading_level: 3
            show_root_heading: true
            show_source: false
nav:
  - Tutorial: index.md
  - Using it:
      - measures.md
      - communities.md
      - perturbations.md
      - graphs.md
      - gephi.md
      - plots.md
      - parallel.md
      - extending.md
  - Evidence:
      - validation.md
      - papers.md
      - speed.md
  - Look-up:
      - reference.md
      - mathematics.md
      - limits.md
      - architecture.md
      - solver.md
      - changelog.md
