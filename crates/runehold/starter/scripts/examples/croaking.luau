-- A curse that makes noises at random intervals, and lengthens when it is cast again. Its arg is its seconds.

local NOISES = { "croak", "honk", "bleat" }

effect {
    name = "croaking",
    class = "curse.croaking",
    begin = function(fx: Effect)
        fx.host:tell("Something shifts in your throat.")
        fx:every({ 8, 20 }, "noise")
        fx:expire_in(fx.arg or 120)
    end,
    merge = function(fx: Effect, seconds: any)
        fx:expire_in((fx:time_left() or 0) + (seconds or 120))
    end,
    cure = function()
        return true
    end,
    finish = function(fx: Effect)
        fx.host:tell("Your voice is your own again.")
    end,
    events = {
        noise = function(fx: Effect)
            local noise = NOISES[math.random(#NOISES)]
            narrate { actor = fx.host, to_actor = `You {noise} loudly.`, to_others = `$n {noise}s loudly.` }
        end,
    },
}

behaviour {
    name = "catching croak",
    attach = { mobs = { 304 } },
    apply = {
        damage = function(self: Entity, action: Action, result: Result)
            if action.origin == self and result.damage > 0 and action.target.exists and roll(1, 4) == 1 then
                action.target:add_effect("croaking", 40)
            end
        end,
    },
}

behaviour {
    name = "easily offended",
    attach = { mobs = { 310 } },
    role = "room",
    apply = {
        say = function(self: Entity, action: Action)
            local speaker = action.origin
            if speaker and speaker ~= self and action.details.words:lower():find("%f[%a]hag%f[%A]") then
                self:command("say There is a sign.")
                speaker:add_effect("croaking")
            end
        end,
    },
}
