local function always(chance: number)
    local function settle(_, _, result)
        result.chance = chance
    end
    return { swing = settle, manoeuvre = settle }
end

-- Everything tried on it works, or nothing does.
behaviour { name = "doomed", poll = always(100) }
behaviour { name = "elusive", poll = always(0) }

behaviour {
    name = "passive",
    poll = {
        round = function(self, action, result)
            if action.origin == self then
                result:refuse("")
            end
        end,
    },
}

behaviour {
    name = "peaceful",
    poll = {
        attack = function(_, _, result)
            result:refuse("A hush falls on you.")
        end,
    },
}

behaviour {
    name = "undying",
    poll = {
        die = function(_, _, result)
            result:refuse("")
        end,
    },
}

behaviour {
    name = "testator",
    apply = {
        die = function(self)
            self.location:tell(`It dies holding {#self.contents}.`)
        end,
    },
}
