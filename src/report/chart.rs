//! Figures, as plotly.js takes them.

use serde_json::{Value, json};

use crate::domain::{Class, Division};

/// Okabe and Ito's colours, which stay distinct under colour blindness, each with a shape as a second cue.
const STYLES: [(&str, &str); Class::ALL.len()] = [
    ("#009e73", "circle"),
    ("#e69f00", "square"),
    ("#0072b2", "diamond"),
    ("#56b4e9", "triangle-up"),
    ("#d55e00", "triangle-down"),
    ("#cc79a7", "cross"),
    ("#444444", "x"),
];

/// A division keeps its colour in every chart.
const DIVISION_COLORS: [&str; Division::ALL.len()] =
    ["#117733", "#882255", "#999933", "#332288", "#cc6677", "#ddcc77", "#aa4499", "#44aa99", "#88ccee", "#999999"];

pub struct Chart {
    pub title: String,
    /// It takes the page's whole width.
    pub is_wide: bool,
    pub plot: Value,
}

impl Chart {
    /// With the titles of the horizontal and vertical axes.
    pub fn new(title: impl Into<String>, [x, y]: [&str; 2], traces: impl IntoIterator<Item = Value>) -> Self {
        let axis = |title| json!({"title": {"text": title}, "automargin": true, "zeroline": false});
        let layout = json!({
            "xaxis": axis(x), "yaxis": axis(y), "height": 360, "barmode": "stack",
            "margin": {"l": 10, "r": 35, "t": 30, "b": 10}, "modebar": {"orientation": "v"},
            "legend": {"orientation": "h", "y": 1.02, "yanchor": "bottom", "traceorder": "normal"},
            "font": {"family": "system-ui, sans-serif"},
        });
        Self { title: title.into(), is_wide: false, plot: json!({"data": Vec::from_iter(traces), "layout": layout}) }
    }

    /// Sets the layout's `part.key`.
    pub fn with(mut self, part: &str, key: &str, value: impl Into<Value>) -> Self {
        self.plot["layout"][part][key] = value.into();
        self
    }

    /// Ticks fall on whole years, however few there are.
    pub fn over_years(self, years: usize) -> Self {
        self.with("xaxis", "dtick", years.div_ceil(8).max(1)).with("yaxis", "rangemode", "tozero")
    }

    pub fn wide(mut self, height: usize) -> Self {
        self.plot["layout"]["height"] = height.into();
        Self { is_wide: true, ..self }
    }
}

/// A series in its class's colour and shape. `kind` is `bar`, or a scatter's mode.
pub fn series(class: Class, kind: &str, x: impl Into<Value>, y: impl Into<Value>) -> Value {
    let (color, symbol) = STYLES[class as usize];
    let r#type = if kind == "bar" { "bar" } else { "scatter" };
    json!({"type": r#type, "mode": kind, "name": class, "x": x.into(), "y": y.into(), "marker": {"color": color, "symbol": symbol}})
}

pub fn marker(division: Division) -> Value {
    json!({"color": DIVISION_COLORS[division as usize], "symbol": division as u8})
}

/// plotly.js reads tags and entities in any label.
pub fn literal(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// The library's source. The crate has it in a script element, before another with MathJax.
pub fn plotly_js() -> String {
    let elements = plotly::Plot::offline_js_sources();
    let first = elements.split_once('>').and_then(|(_, rest)| rest.split_once("</script>"));
    first.expect("the plotly crate embeds a script").0.to_owned()
}
