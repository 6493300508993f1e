site_name: uno_engine
strict: true
theme:
  name: readthedocs
markdown_extensions:
  - tables
  - pymdownx.superfences
validation:
  anchors: warn
  omitted_files: warn
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options:
            show_root_heading: true
            show_source: false
            show_signature_annotations: true
            members_order: alphabetical
nav:
  - index.md
  - Playing: [rules.md, options.md, terminal.md, web.md]
  - Building: [frontends.md, formats.md, bots.md, learning.md]
  - Variants: [writing-rules.md, lab.md, measuring.md]
  - Reference: [reference.md, figures.md, compatibility.md]
  - The project: [architecture.md, contributing.md]
