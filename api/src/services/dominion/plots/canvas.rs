//! A plot's frame, scales and marks. It uses attributes only, so a strict content security policy lets it be.

use std::collections::BTreeMap;

use herald_domain::dominion::formula::Interval;

const MARGIN: f64 = 16.0;
const LEFT: f64 = 60.0;
const TOP: f64 = 44.0;
const LEGEND_LINE: f64 = 22.0;
/// About this many pixels lie between two ticks, at the least.
const TICK_SPACING: f64 = 38.0;
/// Games nearer than this many pixels share a dot, which bounds the size of the file.
const DOT_SPACING: f64 = 4.0;
/// Curves differ by their dashes as well as by colour.
const DASHES: [&str; 4] = ["2 4", "none", "9 4", "9 3 2 3"];

pub struct Palette {
    paper: &'static str,
    ink: &'static str,
    grid: &'static str,
    band: &'static str,
    curves: [&'static str; 4],
}

impl Palette {
    pub const LIGHT: Self = Self {
        paper: "#fffcf4",
        ink: "#241d1a",
        grid: "#e9e0ca",
        band: "#0072b2",
        curves: ["#6b6673", "#0072b2", "#c24f00", "#00805d"],
    };
    pub const DARK: Self = Self {
        paper: "#172036",
        ink: "#f1ead8",
        grid: "#2f3b59",
        band: "#56b4e9",
        curves: ["#aaa4b3", "#56b4e9", "#f0a030", "#3ccfa0"],
    };
}

/// An axis that starts and ends on a round tick.
#[derive(Clone, Copy)]
struct Scale {
    low: f64,
    high: f64,
    step: f64,
}

impl Scale {
    fn covering(low: f64, high: f64, pixels: f64) -> Self {
        let (low, high) = if high - low < 2.0 { (low - 1.0, high + 1.0) } else { (low, high) };
        let rough = ((high - low) / (pixels / TICK_SPACING).min(8.0)).max(1.0);
        let unit = 10_f64.powf(rough.log10().floor());
        let step =
            [1.0, 2.0, 5.0].into_iter().map(|times| times * unit).find(|&step| step >= rough).unwrap_or(10.0 * unit);
        Self { low: (low / step).floor() * step, high: (high / step).ceil() * step, step }
    }

    fn ticks(self) -> impl Iterator<Item = f64> {
        // Adding zero turns -0 into 0.
        (0..12)
            .map(move |index| self.low + f64::from(index) * self.step + 0.0)
            .take_while(move |&tick| tick <= self.high)
    }

    /// Far outside the frame a value stops, so that it stays a short number.
    fn share(self, value: f64) -> f64 {
        ((value - self.low) / (self.high - self.low)).clamp(-10.0, 10.0)
    }
}

fn extent(values: impl Iterator<Item = f64>) -> Option<(f64, f64)> {
    values.map(|value| (value, value)).reduce(|(low, high), (value, _)| (low.min(value), high.max(value)))
}

pub struct Canvas {
    palette: &'static Palette,
    right: f64,
    bottom: f64,
    x: Scale,
    y: Scale,
    frame: String,
    /// What is cut off at the frame's edges.
    marks: String,
    /// Where the next entry of the legend goes.
    legend_end: (f64, f64),
}

impl Canvas {
    pub fn new(
        palette: &'static Palette,
        width: f64,
        title: &str,
        points: &[(f64, f64)],
        band: &[(f64, Interval)],
    ) -> Self {
        let xs = points.iter().map(|point| point.0).chain(band.iter().map(|point| point.0));
        let (first, last) = extent(xs).unwrap_or((10.0, 30.0));
        let (low, high) = extent(points.iter().map(|point| point.1)).unwrap_or((0.0, 60.0));
        // A band from very few games is enormous. It may widen the view, but not so far that the games are lost.
        let room = (high - low).max(2.0);
        let edges = band.iter().flat_map(|(_, at)| [at.low, at.high]).map(|edge| edge.clamp(low - room, high + room));
        let (low, high) = extent(edges.chain([low - room / 30.0, high + room / 30.0])).unwrap_or((low, high));
        let frame = format!(
            r#"<title>{title}</title>
<rect width="100%" height="100%" fill="{}"/>
<text x="{MARGIN}" y="26" font-size="16" font-weight="600">{title}</text>
"#,
            palette.paper
        );
        let (right, bottom) = (width - MARGIN, TOP + (width / 2.0).round().max(220.0));
        let (x, y) = (Scale::covering(first, last, right - LEFT), Scale::covering(low, high, bottom - TOP));
        Self { palette, right, bottom, x, y, frame, marks: String::new(), legend_end: (MARGIN, bottom + 66.0) }
    }

    fn place(&self, (x, y): (f64, f64)) -> (f64, f64) {
        (LEFT + self.x.share(x) * (self.right - LEFT), self.bottom - self.y.share(y) * (self.bottom - TOP))
    }

    fn path(&self, points: impl Iterator<Item = (f64, f64)>) -> String {
        points.map(|point| self.place(point)).map(|(x, y)| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ")
    }

    fn draw(&mut self, element: &str) {
        self.frame.extend([element, "\n"]);
    }

    fn mark(&mut self, element: &str) {
        self.marks.extend([element, "\n"]);
    }

    pub fn axes(&mut self, x_label: &str, y_label: &str) {
        let (grid, right, bottom) = (self.palette.grid, self.right, self.bottom);
        for tick in self.x.ticks() {
            let x = self.place((tick, 0.0)).0;
            self.draw(&format!(r#"<path d="M{x:.1} {TOP}V{bottom}" stroke="{grid}"/>"#));
            self.draw(&format!(r#"<text x="{x:.1}" y="{}" text-anchor="middle">{tick}</text>"#, bottom + 18.0));
        }
        for tick in self.y.ticks() {
            let y = self.place((0.0, tick)).1;
            self.draw(&format!(r#"<path d="M{LEFT} {y:.1}H{right}" stroke="{grid}"/>"#));
            self.draw(&format!(r#"<text x="{}" y="{:.1}" text-anchor="end">{tick}</text>"#, LEFT - 8.0, y + 4.0));
        }
        let (centre, middle) = (LEFT.midpoint(right), TOP.midpoint(bottom));
        self.draw(&format!(r#"<text x="{centre}" y="{}" text-anchor="middle">{x_label}</text>"#, bottom + 38.0));
        self.draw(&format!(
            r#"<text transform="translate(18 {middle}) rotate(-90)" text-anchor="middle">{y_label}</text>"#
        ));
    }

    fn legend(&mut self, stroke: &str, label: &str) {
        let length = 32.0 + label.chars().map(|c| if c.is_ascii() { 7.4 } else { 13.0 }).sum::<f64>();
        let (x, y) = self.legend_end;
        let (x, y) = if x + length > self.right { (MARGIN, y + LEGEND_LINE) } else { (x, y) };
        self.draw(&format!(r#"<path d="M{x} {}h26" {stroke}/>"#, y - 4.0));
        self.draw(&format!(r#"<text x="{}" y="{y}">{label}</text>"#, x + 32.0));
        self.legend_end = (x + length + 14.0, y);
    }

    pub fn band(&mut self, band: &[(f64, Interval)], label: &str) {
        if band.is_empty() {
            return;
        }
        let (colour, upper) = (self.palette.band, band.iter().map(|&(x, at)| (x, at.high)));
        let outline = self.path(upper.chain(band.iter().rev().map(|&(x, at)| (x, at.low))));
        self.mark(&format!(r#"<polygon points="{outline}" fill="{colour}" fill-opacity="0.15"/>"#));
        self.legend(&format!(r#"stroke="{colour}" stroke-opacity="0.15" stroke-width="12""#), label);
    }

    pub fn curve(&mut self, points: &[(f64, f64)], label: &str, style: usize, is_chosen: bool) {
        let (colour, dashes) = (self.palette.curves[style % DASHES.len()], DASHES[style % DASHES.len()]);
        let width = if is_chosen { 3.0 } else { 1.5 };
        let stroke = format!(r#"stroke="{colour}" stroke-dasharray="{dashes}" stroke-width="{width}""#);
        self.mark(&format!(r#"<polyline points="{}" fill="none" {stroke}/>"#, self.path(points.iter().copied())));
        self.legend(&stroke, label);
    }

    /// A dot stands at the first of its games, and is the darker the more games it has.
    pub fn points(&mut self, points: &[(f64, f64)]) {
        let mut dots = BTreeMap::new();
        for (x, y) in points.iter().map(|&point| self.place(point)) {
            let cell = [x, y].map(|along| (along / DOT_SPACING).round().to_bits());
            dots.entry(cell).or_insert((x, y, 0.0)).2 += 1.0;
        }
        let most = dots.values().map(|dot| dot.2).fold(1.0, f64::max);
        let radius = if dots.len() > 200 { 2.5 } else { 4.0 };
        let faintest = (0.85 / most).max(0.12);
        for (x, y, games) in dots.into_values() {
            let opacity = faintest + (0.85 - faintest) * (games / most).sqrt();
            self.mark(&format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" fill-opacity="{opacity:.2}"/>"#));
        }
    }

    pub fn finish(self) -> String {
        // An inner viewport clips without an id, which could clash when a page holds several plots.
        let (left, width, height) = (LEFT - 5.0, self.right - LEFT + 10.0, self.bottom - TOP);
        let (across, down, ink) = (self.right + MARGIN, self.legend_end.1 + MARGIN, self.palette.ink);
        let Self { frame, marks, .. } = self;
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{across}" height="{down}" viewBox="0 0 {across} {down}" role="img" font-family="system-ui, sans-serif" font-size="13" fill="{ink}">
{frame}<svg x="{left}" y="{TOP}" width="{width}" height="{height}" viewBox="{left} {TOP} {width} {height}">
{marks}</svg>
</svg>
"#
        )
    }
}
