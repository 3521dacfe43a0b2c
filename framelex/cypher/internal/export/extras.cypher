// The compressed leftovers of a resource's corpus. What an edit has added comes last, and counts.
MATCH (extras:Extras {resource: $resource})
RETURN extras.data AS data
ORDER BY coalesce(extras.order, 0)
