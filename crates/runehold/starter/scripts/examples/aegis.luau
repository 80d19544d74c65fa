-- A shield spell that takes a share off all damage, and warns before it fails. Its arg is the share, in percent.

local LASTS, NOTICE = 120, 15

local function kindle(fx: Effect)
    fx:cancel("falter")
    fx:after(LASTS - NOTICE, "falter")
    fx:expire_in(LASTS)
end

effect {
    name = "aegis",
    class = "magic.protection.aegis",
    begin_message = "A pale shell closes round you.",
    finish_message = "The pale shell bursts.",
    begin = function(fx: Effect)
        kindle(fx)
        return fx.arg or 25
    end,
    merge = function(fx: Effect, share: any)
        kindle(fx)
        fx.host:tell("The pale shell brightens.")
        return math.max(fx.arg, share or 25)
    end,
    poll = {
        damage = function(fx: Effect, _: Action, result: Result)
            result.damage -= result.damage * fx.arg / 100
        end,
    },
    apply = {
        damage = function(fx: Effect, _: Action, result: Result)
            local absorbed = math.round(-result:changed("damage"))
            if absorbed > 0 then
                fx.host:tell(`The shell absorbs {absorbed} of the blow.`)
            end
        end,
    },
    events = {
        falter = function(fx: Effect)
            fx.host:tell("The pale shell flickers.")
        end,
    },
}

-- The spell, in rules/skills.toml, calls this. So does the apothecary's pearly draught.
handler {
    name = "raise aegis",
    run = function(target: Entity)
        target:add_effect("aegis")
    end,
}
