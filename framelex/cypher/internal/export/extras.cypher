// The compressed leftovers of a resource's corpus.
MATCH (extras:Extras {resource: $resource})
RETURN extras.data AS data
