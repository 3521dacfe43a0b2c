// Delete a login.
DROP USER $name
