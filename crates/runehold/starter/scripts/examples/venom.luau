-- A poison that a weak cure lessens and a strong one ends. Its arg is its strength, which is saved with it.

local function bite(fx: Effect)
    fx.host:tell("The venom burns in you.")
    act("damage", nil, fx.host, { amount = math.ceil(fx.arg / 20) })
end

effect {
    name = "adder venom",
    class = "poison.snake.adder",
    modifiers = { str = -1 },
    finish_message = "The venom has run its course.",
    begin = function(fx: Effect)
        fx:every(10, "bite")
        fx:expire_in(60)
        return fx.arg or 40
    end,
    merge = function(fx: Effect, strength: any)
        return fx.arg + (strength or 40)
    end,
    cure = function(fx: Effect, bonus: number)
        if bonus >= fx.arg then
            return true
        end
        fx.arg -= math.max(bonus, 0)
        fx.host:tell("The burning eases a little.")
        return false
    end,
    resume = function(fx: Effect)
        fx.host:tell("The venom is still in you.")
    end,
    events = { bite = bite },
}

behaviour {
    name = "venomous",
    attach = { mobs = { 302, 303 } },
    apply = {
        damage = function(self: Entity, action: Action, result: Result)
            local victim = action.target
            if action.origin == self and result.damage > 0 and victim.exists and roll(1, 4) == 1 then
                victim:tell("{GThe fangs leave something behind.{x")
                victim:add_effect("adder venom", 15)
            end
        end,
    },
}
