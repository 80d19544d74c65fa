-- A reset locks the abbey's gate, and its key has broken, so it opens for anyone who is on their way out.

behaviour {
    name = "latched gate",
    attach = { rooms = { 402 } },
    apply = {
        leave = function(self: Entity, action: Action)
            local who = action.origin
            if who and action.details.direction == "south" and self:door("south") ~= "open" then
                self:set_door("south", "open")
                narrate { actor = who, to_actor = "You lift the latch.", to_others = "$n lifts the latch." }
            end
        end,
    },
}
