local words = require("./lib/words")

-- Each of these names what a later line defines.
action { name = "pry", axes = { "leverage" } }
axis { name = "leverage", min = 0, max = 100 }
tip { set = "aim_novice", text = "Ask the goat." }
skill { name = "aim", growth = "counted", value = 0, cap = 1, tips = "aim_novice" }
tips { name = "aim_novice", advance = "Your aim steadies." }

command {
    name = "parrot",
    help = "Hear your own words.",
    run = function(who: Entity, typed: string)
        who:tell(`{words.greeting} {typed}`)
        narrate { actor = who, text = typed, to_others = `$n parrots {typed} and $t.` }
    end,
}
