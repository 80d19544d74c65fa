//! The invariants of a world, checked the slow way. Tests call this after play.

use super::World;
use crate::Body;

impl World {
    /// How many entities and pending timers it holds.
    pub fn size(&self) -> (usize, usize) {
        (self.entities.len(), self.queue.len())
    }

    /// Each way in which the world is not consistent.
    pub fn audit(&self) -> Vec<String> {
        let (mut faults, mut running, mut held, mut placed) = (Vec::new(), 0, 0, 0);
        for entity in self.census().into_iter().filter_map(|id| self.get(id)) {
            let id = entity.id;
            let mut check = |holds: bool, fault: &str| faults.extend((!holds).then(|| format!("{id} {fault}")));
            let mut inner = entity.contents.iter().chain(&entity.effects);
            check(inner.all(|&inner| self.location(inner) == Some(id)), "holds something that is elsewhere");
            held += entity.contents.len() + entity.effects.len();
            placed += usize::from(entity.location.is_some());
            let holder = entity.location.and_then(|holder| self.get(holder)).map(|holder| &holder.body);
            match (&entity.body, holder) {
                (Body::World | Body::Area(_) | Body::Room(_), holder) => {
                    check(holder.is_none(), "is a place, in a place")
                }
                (Body::Character(character), holder) => {
                    check(matches!(holder, Some(Body::Room(_))), "is a character in no room");
                    let is_primed = |item: &_| self.item(*item).is_some_and(|item| item.is_primed());
                    let mut primed: Vec<_> = entity.contents.iter().copied().filter(is_primed).collect();
                    primed.sort_unstable();
                    check(primed == character.primed, "has lost track of its equipment");
                    check(character.vitals.gold >= 0 && character.vitals.silver >= 0, "has less than no money");
                }
                (Body::Item(item), Some(Body::Room(_) | Body::Item(_))) => {
                    check(!item.is_primed(), "is primed by nobody")
                }
                (Body::Item(_), holder) => check(matches!(holder, Some(Body::Character(_))), "is an item in no place"),
                (Body::Paper(_), holder) => check(matches!(holder, Some(Body::World | Body::Paper(_))), "is unfiled"),
                (Body::Effect(effect), holder) => check(holder.is_some() && !effect.ending, "is a stray effect"),
            }
            for timer in entity.timers.iter().filter(|_| entity.paused_at.is_none()) {
                check(self.queue.get(&(timer.due, timer.serial)) == Some(&id), "has a timer that is not queued");
                running += 1;
            }
        }
        faults.extend((running != self.queue.len()).then(|| "the queue holds a timer that nothing owns".to_owned()));
        faults.extend((held != placed).then(|| format!("{placed} things have a place, and places hold {held}")));
        faults
    }
}
