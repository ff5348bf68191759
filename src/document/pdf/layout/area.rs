use super::paragraph::Paragraph;

/// Where some text stands, in points. `top` and `bottom` are its first and last baselines.
#[derive(Debug, Clone, Copy)]
pub struct Area {
    pub left: f32,
    pub right: f32,
    pub top: f32,
    pub bottom: f32,
}

impl Area {
    /// Of some of a page's paragraphs, by their index.
    pub fn around(paragraphs: &[Paragraph], members: &[usize]) -> Self {
        members.iter().map(|&at| paragraphs[at].area).fold(paragraphs[members[0]].area, Self::union)
    }

    pub fn middle(self) -> f32 {
        self.left.midpoint(self.right)
    }

    pub fn width(self) -> f32 {
        self.right - self.left
    }

    /// The width that the two share, or less than nothing by the gap between them.
    pub fn overlap(self, other: Self) -> f32 {
        self.right.min(other.right) - self.left.max(other.left)
    }

    /// Whether the two stand side by side, allowing their baselines to be `slack` apart.
    pub fn is_level_with(self, other: Self, slack: f32) -> bool {
        self.top - slack <= other.bottom && other.top - slack <= self.bottom
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            right: self.right.max(other.right),
            top: self.top.min(other.top),
            bottom: self.bottom.max(other.bottom),
        }
    }
}
