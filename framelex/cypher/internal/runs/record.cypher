// Record a job in place of its last run on the same resources and subject.
CALL () {
  MATCH (old:Run {command: $command, resources: $resources}) WHERE coalesce(old.subject, '') = $subject
  DELETE old
}
CREATE (run:Run {command: $command, resources: $resources, subject: nullIf($subject, ''), time: datetime()})
SET run += $properties
