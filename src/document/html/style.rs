//! The few inline CSS properties that change what text says.

#[derive(Debug, Clone, Copy, Default)]
pub struct Style {
    pub is_hidden: bool,
    pub is_inline: bool,
    pub breaks_page: bool,
    /// Set off from the text before it, as by a tab.
    pub is_indented: bool,
}

impl Style {
    pub fn parse(css: &[u8]) -> Self {
        let mut style = Self::default();
        for colon in memchr::memchr_iter(b':', css) {
            let (before, value) = (&css[..colon], css[colon + 1..].trim_ascii_start());
            let property =
                |name: &[u8]| before.len() >= name.len() && before[colon - name.len()..].eq_ignore_ascii_case(name);
            let is = |word: &[u8]| value.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
            match before.last().map(u8::to_ascii_lowercase) {
                Some(b'y') if property(b"display") => (style.is_hidden, style.is_inline) = (is(b"none"), is(b"inline")),
                Some(b'e' | b'r') if is(b"always") || is(b"page") => {
                    style.breaks_page |= property(b"break-before") || property(b"break-after");
                }
                Some(b't') if property(b"padding-left") => style.is_indented = !is(b"0") && !is(b"-"),
                _ => {}
            }
        }
        style
    }
}
