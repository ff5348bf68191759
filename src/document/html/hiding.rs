//! Follows the elements whose text is not shown, and keeps one that is never closed from hiding the whole filing.

use std::borrow::Cow;

use memchr::memmem;

use super::tags::Element;

#[derive(Default)]
pub struct Hiding {
    /// The element that hides the current text, and how many of its kind are open.
    current: Option<(Element, usize)>,
    /// How many elements have hidden text so far.
    count: usize,
    /// The numbers of those that an earlier reading found no end of. Each ends where a block starts.
    unclosed: Vec<usize>,
}

impl Hiding {
    pub fn is_on(&self) -> bool {
        self.current.is_some()
    }

    /// Whether the current text is hidden until a closing tag.
    pub fn awaits_end(&self) -> bool {
        self.is_on() && !self.unclosed.contains(&self.count)
    }

    pub fn start(&mut self, element: Element) {
        self.current = Some((element, 1));
        self.count += 1;
    }

    pub fn open(&mut self, element: Element) {
        let is_block =
            matches!(element, Element::Div | Element::Paragraph | Element::Heading | Element::Pre | Element::Table);
        let ends = element == Element::Body || is_block && !self.awaits_end();
        self.current.take_if(|_| ends);
        if let Some((hider, depth)) = &mut self.current {
            *depth += usize::from(*hider == element);
        }
    }

    pub fn close(&mut self, element: Element) {
        if let Some((hider, depth)) = &mut self.current {
            *depth -= usize::from(*hider == element);
        }
        self.current.take_if(|(_, depth)| *depth == 0);
    }

    /// The state to read the document again with, if it ended while hidden.
    pub fn for_next_reading(&self) -> Option<Self> {
        self.awaits_end().then(|| Self { unclosed: [&self.unclosed[..], &[self.count]].concat(), ..Self::default() })
    }
}

/// Ends at its first `>` each comment that has no `-->` before the next comment or the end.
pub fn close_comments(html: &str) -> Cow<'_, str> {
    let mut mended = Cow::Borrowed(html);
    let mut starts = memmem::find_iter(html.as_bytes(), "<!--").peekable();
    while let Some(start) = starts.next() {
        let comment = &html[start + 2..starts.peek().copied().unwrap_or(html.len())];
        if !comment.contains("-->") && !comment.contains("--!>") {
            mended.to_mut().replace_range(start..start + 4, "<!  ");
        }
    }
    mended
}
