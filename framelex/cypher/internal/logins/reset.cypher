// Give a login a password that its owner must change first.
ALTER USER $name SET PASSWORD $password CHANGE REQUIRED
