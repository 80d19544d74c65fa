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
