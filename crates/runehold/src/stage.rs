//! The whole game in one thread, for tests. The clock moves only when told, the store is a real one in memory, and
//! every request is answered before the call that caused it returns.

use crate::import;
use crate::passwords::Hasher;
use crate::sources::{Code, Loaded, Sources};
use runehold_formats::{Diagnostic, Source};
use runehold_game::{Conjured, Game, Gravity, Input, Request};
use runehold_session::{Body, Control, ControlId, ControlReply, Message, Resumed, SessionId, ToGateway, ToWorld};
use runehold_store::Store;
use runehold_world::{Class, Content, Id, Name, Race, Saved, Span, Time, Vnum, World};
use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv4Addr};
use std::sync::Arc;

const SEED: u64 = 1;
/// The date, in Unix seconds, at which game time begins.
const FIRST_DAY: i64 = 1_800_000_000;
const ADDRESS: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);
/// A line that is still held back after this long is left waiting.
const LONGEST_WAIT: Span = Span::seconds(3600);

/// Its methods panic where a test could only fail.
pub struct Stage {
    game: Game,
    store: Store,
    sources: Sources,
    clients: BTreeMap<SessionId, Client>,
    control_reply: Option<ControlReply>,
    log: Vec<(Gravity, String)>,
    /// Whether [`Self::send`] and [`Self::heard`] include prompts.
    pub shows_prompts: bool,
}

#[derive(Default)]
struct Client {
    messages: Vec<Message>,
    /// How many of them [`Stage::heard`] has returned.
    heard: usize,
    playing: Option<String>,
    closed: bool,
}

impl Stage {
    /// The built-in world.
    pub fn starter() -> Self {
        Self::of(Source::Embedded(crate::starter::FILES))
    }

    /// A world made of these paths and texts, such as `("areas/inn.toml", ...)` and `("runehold.toml", ...)`.
    pub fn with_files(files: &[(&str, &str)]) -> Self {
        Self::of(with_files(&[], files))
    }

    /// The built-in world, with these files added or replaced.
    pub fn starter_with(files: &[(&str, &str)]) -> Self {
        Self::of(with_files(crate::starter::FILES, files))
    }

    /// A world with no errors, and any ROM players that it has.
    pub fn of(source: Source) -> Self {
        let sources = Sources::open(source, &[]).unwrap_or_else(|fault| panic!("{fault}"));
        let loaded = sound(&sources);
        let mut stage = Self::new(sources, loaded.content, loaded.code);
        let Self { sources, game, store, .. } = &mut stage;
        let faults = import::installation(sources, &loaded.player_files, game.world_mut(), store, &Hasher::cheap());
        assert_no_errors(&faults.expect("a store in memory works"));
        stage
    }

    /// A new game on what has been loaded already. `sources` give the settings, and are read again for a reload.
    pub fn new(sources: Sources, content: Arc<Content>, code: Code) -> Self {
        let mut store = Store::in_memory().expect("a store in memory works");
        let game = start(&sources, &mut store, content, code);
        let (clients, control_reply, log, shows_prompts) = Default::default();
        let mut stage = Self { game, store, sources, clients, control_reply, log, shows_prompts };
        stage.begin();
        stage
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// What it is made to say is delivered by the next call that plays, or by [`Self::settle`].
    pub fn game_mut(&mut self) -> &mut Game {
        &mut self.game
    }

    pub fn world(&self) -> &World {
        self.game.world()
    }

    pub fn world_mut(&mut self) -> &mut World {
        self.game.world_mut()
    }

    /// A new connection, at the first question.
    pub fn connect(&mut self) -> SessionId {
        let session = self.next_session();
        self.clients.insert(session, Client::default());
        self.feed(Input::Gateway(ToWorld::Connected { session, address: ADDRESS }));
        session
    }

    /// Drops a connection without a word.
    pub fn disconnect(&mut self, session: SessionId) {
        if !std::mem::replace(&mut self.client(session).closed, true) {
            self.feed(Input::Gateway(ToWorld::Disconnected { session }));
        }
    }

    /// A player in the game, made without questions.
    pub fn player(&mut self, name: &str, room: u32, level: i32, race: Option<&str>, class: Option<&str>) -> SessionId {
        let (race, class) = (race.map(Race::new), class.map(Class::new));
        let conjured = Conjured { name: name.into(), room: Some(Vnum(room)), level, race, class };
        self.conjure(conjured).unwrap_or_else(|why| panic!("{why}"))
    }

    pub fn conjure(&mut self, conjured: Conjured) -> Result<SessionId, String> {
        let session = self.next_session();
        self.game.conjure_player(session, conjured)?;
        self.clients.insert(session, Client::default());
        self.settle();
        Ok(session)
    }

    pub fn character(&self, session: SessionId) -> Id {
        self.game.character_of(session).expect("the session plays a character")
    }

    /// Types a line, and returns what the session is sent in answer, as plain text. Time passes only if a wait
    /// state holds the line back.
    pub fn send(&mut self, session: SessionId, line: &str) -> String {
        self.settle();
        assert!(self.is_open(session), "the session has been closed, so it cannot send {line:?}");
        let (before, give_up) = (self.client(session).messages.len(), self.world().now() + LONGEST_WAIT);
        self.feed(Input::Gateway(ToWorld::Line { session, text: line.into() }));
        while self.game.holds_lines(session)
            && let Some(due) = self.world().next_due().filter(|due| due.at <= give_up)
        {
            self.feed(clock(due.at));
        }
        self.plain(&self.messages(session)[before..])
    }

    /// All that a session has been sent since the last call of this, answers included.
    pub fn heard(&mut self, session: SessionId) -> String {
        self.settle();
        let client = self.client(session);
        let from = std::mem::replace(&mut client.heard, client.messages.len());
        self.plain(&self.messages(session)[from..])
    }

    /// The last prompt that a session was sent.
    pub fn prompt(&self, session: SessionId) -> String {
        self.messages(session).iter().rfind(|message| is_prompt(message)).map(Message::plain).unwrap_or_default()
    }

    /// All that a session has ever been sent, with its kinds and styles.
    pub fn messages(&self, session: SessionId) -> &[Message] {
        &self.clients[&session].messages
    }

    /// For long runs, which would otherwise keep every message.
    pub fn forget_messages(&mut self) {
        for client in self.clients.values_mut() {
            (client.messages, client.heard) = Default::default();
        }
    }

    pub fn is_open(&self, session: SessionId) -> bool {
        !self.clients[&session].closed
    }

    /// What the server would have logged since the last call.
    pub fn take_log(&mut self) -> Vec<(Gravity, String)> {
        self.settle();
        std::mem::take(&mut self.log)
    }

    /// As `runehold ctl` asks it.
    pub fn control(&mut self, request: Control) -> ControlReply {
        self.feed(Input::Gateway(ToWorld::Control { id: ControlId(0), request }));
        self.control_reply.take().expect("the game answers every request")
    }

    pub fn advance(&mut self, span: Span) {
        self.feed(clock(self.world().now() + span));
    }

    /// Adds or replaces a file of a world in memory, for the next reload or restart to find.
    pub fn write(&mut self, path: &str, text: &str) {
        let Source::Embedded(files) = self.sources.source else { panic!("this world's files are on disk") };
        self.sources.source = with_files(files, &[(path, text)]);
    }

    /// Saves, reads all the files again, and starts a new game from the store. Sessions resume.
    pub fn restart(&mut self) {
        let loaded = sound(&self.sources);
        self.restart_with(loaded.content, loaded.code);
    }

    pub fn restart_with(&mut self, content: Arc<Content>, code: Code) {
        self.feed(Input::Gateway(ToWorld::Stop { restarting: true }));
        self.commit().expect("the world can be saved");
        self.game = start(&self.sources, &mut self.store, content, code);
        self.begin();
    }

    pub fn feed(&mut self, input: Input) {
        self.game.handle(input);
        self.settle();
    }

    /// Delivers the game's output and answers its requests, until it has no more.
    pub fn settle(&mut self) {
        loop {
            let output = self.game.take_output();
            self.log.extend(output.log);
            output.messages.into_iter().for_each(|message| self.deliver(message));
            if output.requests.is_empty() {
                return;
            }
            for request in output.requests {
                let answer = self.answer(request);
                self.game.handle(answer);
            }
        }
    }

    fn begin(&mut self) {
        let open = self.clients.iter().filter(|(_, client)| !client.closed);
        let resumed =
            |(&session, client): (_, &Client)| Resumed { session, address: ADDRESS, character: client.playing.clone() };
        let sessions = open.map(resumed).collect();
        // The date comes first, and no timer runs until the players are back.
        self.game.handle(Input::Clock { now: Time(0), unix_seconds: date(self.world().now()) });
        self.feed(Input::Gateway(ToWorld::Begin { sessions }));
    }

    fn answer(&mut self, request: Request) -> Input {
        match request {
            Request::Hash { ticket, password } => Input::Hashed { ticket, hash: Hasher::cheap().hash(&password) },
            Request::Verify { ticket, password, hash } => {
                let (matches, upgraded) = Hasher::cheap().verify(&password, &hash);
                Input::Verified { ticket, matches, upgraded }
            }
            Request::Load { character } => {
                let records = self.commit().and_then(|()| self.store.shelf(character).map_err(|why| why.to_string()));
                Input::Loaded { character, records }
            }
            Request::Commit { ticket } => Input::Committed { ticket, result: self.commit() },
            Request::Files { ticket, errand } => self.sources.answer(self.game.world().content(), ticket, errand),
        }
    }

    fn commit(&mut self) -> Result<(), String> {
        self.store.add(self.game.world_mut().take_changes());
        self.store.commit().map_err(|why| why.to_string())
    }

    fn deliver(&mut self, message: ToGateway) {
        match message {
            ToGateway::Message { to, message } => {
                to.into_iter().for_each(|session| self.client(session).messages.push(message.clone()));
            }
            ToGateway::Playing { session, character } => self.client(session).playing = character,
            ToGateway::Close { session } => self.client(session).closed = true,
            ToGateway::ControlReply { reply, .. } => self.control_reply = Some(reply),
            _ => {}
        }
    }

    fn client(&mut self, session: SessionId) -> &mut Client {
        self.clients.entry(session).or_default()
    }

    fn next_session(&self) -> SessionId {
        SessionId(self.clients.last_key_value().map_or(1, |(last, _)| last.0 + 1))
    }

    fn plain(&self, messages: &[Message]) -> String {
        messages.iter().filter(|message| self.shows_prompts || !is_prompt(message)).map(Message::plain).collect()
    }
}

fn start(sources: &Sources, store: &mut Store, content: Arc<Content>, (ruleset, scripts): Code) -> Game {
    let saved = store.load(content.templates()).expect("what was saved can be loaded");
    let world = World::new(ruleset, content, saved.unwrap_or_else(|| Saved::fresh(SEED)));
    Game::new(world, sources.settings.name.clone(), sources.settings.game.clone(), scripts)
}

fn sound(sources: &Sources) -> Loaded {
    let loaded = sources.load().unwrap_or_else(|error| panic!("{error}"));
    assert_no_errors(&loaded.diagnostics);
    loaded
}

fn assert_no_errors(diagnostics: &[Diagnostic]) {
    let errors: Vec<String> = diagnostics.iter().filter(|one| one.is_error()).map(Diagnostic::to_string).collect();
    assert!(errors.is_empty(), "{}", errors.join("\n"));
}

/// The texts are leaked, which a test can afford.
fn with_files(base: &[(&'static str, &'static [u8])], files: &[(&str, &str)]) -> Source {
    let leak = |text: &str| &*String::from(text).leak();
    let added = files.iter().map(|(path, text)| (leak(path), leak(text).as_bytes()));
    let all: BTreeMap<_, _> = base.iter().copied().chain(added).collect();
    Source::Embedded(Vec::from_iter(all).leak())
}

fn is_prompt(message: &Message) -> bool {
    matches!(message.body, Body::Prompt { .. })
}

fn clock(now: Time) -> Input {
    Input::Clock { now, unix_seconds: date(now) }
}

fn date(now: Time) -> i64 {
    FIRST_DAY + (now.0 / 1000) as i64
}
