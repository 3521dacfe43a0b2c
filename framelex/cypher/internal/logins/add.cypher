// Add a login, whose owner must change its password first.
CREATE USER $name SET PASSWORD $password CHANGE REQUIRED
