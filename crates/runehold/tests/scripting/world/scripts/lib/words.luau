own_global = "words"

return { greeting = "Well met." }
