// The server's logins.
SHOW USERS YIELD user, passwordChangeRequired
RETURN user AS login, passwordChangeRequired AS mustChangePassword ORDER BY login
