-- Each instance is entered in a ledger as it begins, and counted there as it finishes.
local function counted(definition)
    local begin, finish = definition.begin, definition.finish
    definition.begin = function(fx)
        world.state.finished = world.state.finished or {}
        world.state.finished[fx.id] = 0
        fx:expire_in(fx.arg)
        if begin then
            begin(fx)
        end
    end
    definition.finish = function(fx, reason)
        world.state.finished[fx.id] += 1
        if finish then
            finish(fx, reason)
        end
    end
    effect(definition)
end

skill { name = "aim", growth = "counted", value = 4, cap = 10 }

counted { name = "vigour", class = "magic.vigour", modifiers = { str = 9, max_hp = 25 } }

counted { name = "brand", class = "magic.brand", modifiers = { damroll = 2 }, survives_death = true }

counted {
    name = "levity",
    class = "magic.flight",
    flags = { "flying" },
    merge = function(fx, arg)
        fx:expire_in(fx:time_left() + arg)
    end,
    cure = function()
        return true
    end,
}

counted {
    name = "venom",
    class = "poison.snake",
    modifiers = { dex = -20 },
    begin = function(fx)
        fx:every({ 3, 12 }, "sting")
    end,
    cure = function(_, bonus)
        return bonus >= 50
    end,
    events = {
        sting = function(fx)
            fx.host:tell(`It stings {math.random(100)}.`)
            act("damage", nil, fx.host, { amount = 40 })
        end,
    },
}

counted {
    name = "relapse",
    class = "poison.slow",
    finish = function(fx)
        fx.host:add_effect("venom", 10)
    end,
}

behaviour {
    name = "steadying",
    attach = { items = { 3 } },
    apply = {
        wear = function(self, action)
            action.origin:skill("aim"):add_modifier { name = "helm", amount = 3, item = self }
        end,
    },
}
