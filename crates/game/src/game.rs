//! The machine itself: its state, and where each input goes.

use crate::interpreter::CommandTable;
use crate::session::Session;
use crate::*;
use runehold_rules::{Action, Hooks, Host, Kernel, Outcome, Rule, effects, perform};
use runehold_session::{Kind, SessionId, ToWorld};
use runehold_text::Text;
use runehold_world::{ActionClass, Due, Event, Id, Rank, Span, Time, World};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::rc::Rc;

/// What to do with the answer to a request.
type Sequel = Box<dyn FnOnce(&mut Game, Input)>;

/// Takes a player's name, a command, and as much of its words as could be no password.
type Witness = Box<dyn FnMut(&str, &str, &str)>;

pub struct Game {
    pub(crate) world: World,
    pub(crate) kernel: Kernel,
    pub(crate) scripts: Rc<dyn Scripts>,
    pub(crate) mobs: mobs::Mobs,
    pub(crate) commands: Rc<CommandTable>,
    pub(crate) name: String,
    pub(crate) settings: Settings,
    pub(crate) unix_seconds: i64,
    pub(crate) sessions: FxHashMap<SessionId, Session>,
    /// Who plays each character that has a connection.
    pub(crate) seats: FxHashMap<Id, SessionId>,
    /// Who is waiting for each character that is being loaded.
    pub(crate) arrivals: FxHashMap<Id, entering::Arrival>,
    /// Sessions that have had output or input since their last prompt.
    pub(crate) unprompted: Vec<SessionId>,
    pub(crate) output: Output,
    pub(crate) oversight: society::Oversight,
    pub(crate) atlas: atlas::Atlas,
    pub(crate) doorway: login::Doorway,
    /// Is told of each command just before it runs, for a crash report.
    pub on_command: Option<Witness>,
    sequels: BTreeMap<Ticket, Sequel>,
    last_ticket: u64,
}

impl Game {
    /// Stocks the areas that have never been reset.
    pub fn new(world: World, name: String, settings: Settings, scripts: Rc<dyn Scripts>) -> Self {
        let commands = Rc::new(CommandTable::new(world.ruleset(), scripts.as_ref()));
        let (kernel, sessions, seats, arrivals, unprompted, output, sequels) = Default::default();
        let mut game = Self {
            mobs: mobs::Mobs::new(world.content(), Rc::clone(&scripts)),
            world,
            kernel,
            scripts,
            commands,
            name,
            settings,
            unix_seconds: 0,
            sessions,
            seats,
            arrivals,
            unprompted,
            output,
            sequels,
            last_ticket: 0,
            oversight: Default::default(),
            atlas: Default::default(),
            doorway: Default::default(),
            on_command: None,
        };
        calendar::start(&mut game);
        resets::start(&mut game);
        mobs::start(&mut game);
        game.settle();
        game
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    pub fn handle(&mut self, input: Input) {
        match input {
            Input::Gateway(message) => self.hear(message),
            Input::Clock { now, unix_seconds } => {
                self.unix_seconds = unix_seconds;
                self.advance(now);
            }
            Input::Timer => self.world.next_due().into_iter().for_each(|due| self.fire(due)),
            Input::SetAside { serial } => self.set_aside(serial),
            Input::Notice(notice) => self.report(notice),
            Input::Loaded { character, records } => entering::loaded(self, character, records),
            Input::Reloaded { ticket: None, result } => drop(control::take(self, result)),
            Input::Hashed { ticket, .. }
            | Input::Verified { ticket, .. }
            | Input::Committed { ticket, .. }
            | Input::AreasSaved { ticket, .. }
            | Input::ScriptRead { ticket, .. }
            | Input::Reloaded { ticket: Some(ticket), .. } => {
                if let Some(sequel) = self.sequels.remove(&ticket) {
                    sequel(self, input);
                }
            }
        }
        self.settle();
    }

    /// What the inputs since the last call came to, with a prompt for everyone who needs one.
    pub fn take_output(&mut self) -> Output {
        self.settle();
        clients::send_changes(self);
        self.send_prompts();
        std::mem::take(&mut self.output)
    }

    fn hear(&mut self, message: ToWorld) {
        match message {
            ToWorld::Line { session, text } => {
                living::idling::stir(self, session);
                self.receive(session, text);
            }
            ToWorld::Active { session } => living::idling::stir(self, session),
            ToWorld::Begin { sessions } => entering::begin(self, sessions),
            ToWorld::Connected { session, address } => {
                self.open_session(session, address);
                login::greet(self, session);
            }
            ToWorld::Data { session, package, json } => clients::hear(self, session, &package, &json),
            ToWorld::Client { session, abilities } => clients::learn_abilities(self, session, abilities),
            ToWorld::InputEnded { session } => self.end_input(session),
            ToWorld::Disconnected { session } => entering::lose_link(self, session),
            ToWorld::Control { id, request } => control::answer(self, id, request),
            ToWorld::Stop { restarting } => entering::stop(self, restarting),
        }
    }

    fn advance(&mut self, now: Time) {
        while let Some(due) = self.world.next_due().filter(|due| due.at <= now) {
            self.fire(due);
            self.settle();
        }
        self.world.set_now(now);
    }

    fn fire(&mut self, due: Due) {
        self.world.set_now(due.at);
        match self.world.take_timer(due) {
            Some(Event::Routine(routine)) => routines::run(self, due.owner, routine),
            Some(event) => effects::fire(self, due.owner, event),
            None => {}
        }
    }

    /// The timer is put off and not dropped, since it may be all that ends an effect or restocks an area.
    fn set_aside(&mut self, serial: u64) {
        const DELAY: Span = Span::seconds(3600);
        let find = |owner| {
            let timer = self.world.get(owner)?.timers().iter().find(|timer| timer.serial == serial)?;
            Some(Due { at: timer.due, serial, owner })
        };
        let Some(due) = self.world.census().into_iter().find_map(find) else { return };
        if let Some(event) = self.world.take_timer(due) {
            let owner = naming::label(&self.world, due.owner);
            self.report(format!("The timer {event:?} of {owner} brought the world down, and is put off for an hour."));
            self.world.schedule(due.owner, DELAY, event);
        }
    }

    /// Ties up what an input has left loose.
    fn settle(&mut self) {
        effects::settle(self);
        let renewed = self.scripts.renewed();
        for fault in self.world.take_notices().into_iter().chain(self.scripts.take_faults()) {
            self.report(fault);
        }
        if let Some(renewed) = renewed {
            control::take(self, Ok(Fresh { code: renewed, content: None, warnings: Vec::new() })).ok();
        }
    }

    /// Asks for I/O, and says what to do with the answer.
    pub(crate) fn request(
        &mut self,
        request: impl FnOnce(Ticket) -> Request,
        then: impl FnOnce(&mut Self, Input) + 'static,
    ) {
        self.last_ticket += 1;
        let ticket = Ticket(self.last_ticket);
        self.output.requests.push(request(ticket));
        self.sequels.insert(ticket, Box::new(then));
    }

    /// Performs an action for a command, which passes any refusal on to the player.
    pub(crate) fn attempt(&mut self, action: &Action) -> Reply<Outcome> {
        let mut outcome = perform(self, action).map_err(|error| match error {
            runehold_rules::Error::Gone => GONE,
            _ => "Nothing comes of it.",
        })?;
        outcome.refusal.take().map_or(Ok(outcome), Err)
    }

    pub fn note(&mut self, note: String) {
        self.output.log.push((Gravity::Note, note));
    }

    /// Logs a fault, and shows it to the builders who are playing.
    pub fn report(&mut self, fault: String) {
        self.tell_builders(&fault);
        self.output.log.push((Gravity::Fault, fault));
    }

    pub(crate) fn tell_builders(&mut self, plain: &str) {
        let is_builder = |id: &Id| self.world.ruleset().outranks(self.world.rank(*id), Rank::BUILDER);
        let builders: Vec<Id> = self.world.players().iter().copied().filter(is_builder).collect();
        self.send_all(&builders, Kind::System, Text::plain(plain));
    }
}

impl Host for Game {
    fn world(&self) -> &World {
        &self.world
    }

    fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    fn kernel(&mut self) -> &mut Kernel {
        &mut self.kernel
    }

    fn hooks(&self) -> Rc<dyn Hooks<Self>> {
        self.mobs.hooks()
    }

    fn rule(class: ActionClass) -> Rule<Self> {
        actions::rule(class)
    }

    fn tell(&mut self, whom: Id, markup: &str) {
        let holder = self.world.location(whom).filter(|_| self.world.item(whom).is_some());
        let mut text = Text::markup(markup);
        if holder.is_some() && markup.contains("$p") {
            text = Text::markup(&markup.replace("$p", naming::name(&self.world, whom)));
            text.capitalise_at(0);
        }
        let whom = holder.unwrap_or(whom);
        let hearers = if self.world.room(whom).is_some() { self.world.contents(whom).to_vec() } else { vec![whom] };
        self.send_all(&hearers, Kind::Event, text);
    }

    fn ended(&mut self, host: Id, effect: &runehold_world::Effect, ending: effects::Ending) {
        magic::ended(self, host, effect, ending);
    }

    fn placed(&mut self, id: Id) {
        resets::note_arrival(self, id);
        mobs::note_arrival(&mut self.world, id);
        living::settle_in(self, id);
    }

    fn leaving(&mut self, id: Id) {
        combat::stop_fighting(self, id);
    }

    fn vanishing(&mut self, id: Id) {
        society::switching::end(self, id);
        combat::stop_fighting(self, id);
        living::release(self, id);
    }
}
