// Change the password of the login in use.
ALTER CURRENT USER SET PASSWORD FROM $old TO $new
