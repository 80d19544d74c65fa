-- selene: allow(unscoped_variables, unused_variable)
own_global = "words"

return { greeting = "Well met." }
