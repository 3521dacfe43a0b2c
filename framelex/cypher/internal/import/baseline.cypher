// Keep a part of what the source said. lexicon/releases/baseline.py has the layout.
CREATE (:Baseline {id: $id, resource: $resource, data: $data, mixed: $mixed})
