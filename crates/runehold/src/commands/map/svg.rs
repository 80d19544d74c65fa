//! The few shapes that maps are made of.

use runehold_game::atlas::xml;
use runehold_text::Text;

pub type At = [f64; 2];

pub const MARGIN: f64 = 50.0;
pub const LINE_HEIGHT: f64 = 12.0;
const STYLE: &str = "text{font-size:10px;fill:#1a1a1a;text-anchor:middle}\
    .title{font-size:24px;font-weight:bold;text-anchor:start}.level{font-size:16px;font-weight:bold;text-anchor:start}\
    .key{font-size:11px;text-anchor:start}.note{font-size:8.5px;fill:#555}.link{font-size:8.5px;fill:#00598c}\
    path{fill:none;stroke:#333;stroke-width:1.6}.oneway{stroke:#b34700;marker-end:url(#arrow)}\
    .away{stroke:#0072b2;marker-end:url(#arrow)}.faint{stroke:#9aa5ad;stroke-width:1}\
    rect{fill:#f1f6ec;stroke:#333}.inside{fill:#fbf5e6}.maze{fill:#ece6f5;stroke-dasharray:4 2}\
    .door{fill:#fff}.locked{fill:#333}.page{fill:#fff;stroke:none}";

/// Lines lie under all else.
#[derive(Default)]
pub struct Page {
    lines: String,
    shapes: String,
}

impl Page {
    pub fn line(&mut self, class: &str, [x, y]: At, [to_x, to_y]: At) {
        self.lines += &format!("<path class='{class}' d='M{x:.0} {y:.0}L{to_x:.0} {to_y:.0}'/>\n");
    }

    pub fn curve(&mut self, class: &str, points: [At; 4]) {
        let [from, leaving, arriving, to] = points.map(|[x, y]| format!("{x:.0} {y:.0}"));
        self.lines += &format!("<path class='{class}' d='M{from}C{leaving} {arriving} {to}'/>\n");
    }

    pub fn rectangle(&mut self, class: &str, [x, y]: At, [width, height]: At) {
        let (left, top, round) = (x - width / 2.0, y - height / 2.0, (width / 20.0).min(5.0));
        self.shapes +=
            &format!("<rect class='{class}' x='{left}' y='{top}' width='{width}' height='{height}' rx='{round}'/>\n");
    }

    pub fn text(&mut self, class: &str, [x, y]: At, plain: &str) {
        self.shapes += &format!("<text class='{class}' x='{x:.0}' y='{y:.0}'>{}</text>\n", xml(plain));
    }

    pub fn finish(mut self, title: &str, [width, height]: At) -> String {
        self.text("title", [MARGIN, MARGIN], title);
        format!(
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width} {height}' width='{width}' height='{height}' \
             role='img' font-family='sans-serif'>\n<title>{}</title>\n<style>{STYLE}</style>\n\
             <marker id='arrow' viewBox='0 0 10 10' refX='9' refY='5' markerWidth='5' markerHeight='5' orient='auto'>\
             <polygon points='0,0 10,5 0,10' fill='#333'/></marker>\n\
             <rect class='page' width='{width}' height='{height}'/>\n{}{}</svg>\n",
            xml(title),
            self.lines,
            self.shapes,
        )
    }
}

/// At most `most` lines. An ellipsis shows that there were more.
pub fn wrap(plain: &str, columns: usize, most: usize) -> Vec<String> {
    let mut lines = Vec::from_iter(Text::plain(plain.trim()).wrap(columns).as_str().lines().map(str::to_owned));
    if lines.len() > most {
        lines.truncate(most);
        lines[most - 1].push('…');
    }
    lines
}
