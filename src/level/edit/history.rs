//! Undo and redo.

use std::sync::Arc;

use crate::level::Draft;

/// A draft with its undo and redo stacks.
#[derive(Clone, Debug)]
pub struct History {
    draft: Arc<Draft>,
    /// The draft as it was before the step that is being made, such as a stroke of the brush.
    before_step: Option<Arc<Draft>>,
    past: Vec<Change>,
    future: Vec<Change>,
}

/// What turns one draft into another. The map can be huge, so only the rows that differ are kept.
#[derive(Clone, Debug)]
struct Change {
    without_map: Draft,
    height: usize,
    rows: Vec<(usize, String)>,
}

impl Change {
    fn between(from: &Draft, to: &Draft) -> Self {
        let mut without_map = to.clone();
        let rows = std::mem::take(&mut without_map.map).into_iter().enumerate();
        let rows = rows
            .filter(|(y, row)| from.map.get(*y) != Some(row))
            .collect();
        Self {
            without_map,
            height: to.map.len(),
            rows,
        }
    }

    /// Changes `draft`, and returns the change that undoes this one.
    fn apply(self, draft: &mut Arc<Draft>) -> Self {
        let mut map = draft.map.clone();
        map.resize(self.height, String::new());
        for (y, row) in self.rows {
            map[y] = row;
        }
        let before = std::mem::replace(
            draft,
            Arc::new(Draft {
                map,
                ..self.without_map
            }),
        );
        Self::between(draft, &before)
    }
}

impl History {
    /// Starts from `draft`, with nothing to undo.
    pub fn new(draft: Arc<Draft>) -> Self {
        Self {
            draft,
            before_step: None,
            past: Vec::new(),
            future: Vec::new(),
        }
    }

    /// The draft as it stands. It is a new `Arc` after every change, and only then.
    pub fn draft(&self) -> &Arc<Draft> {
        &self.draft
    }

    /// Changes the draft. All the changes up to [`end_step`](Self::end_step) are undone as one.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Draft) -> T) -> T {
        let mut draft = Draft::clone(&self.draft);
        let result = change(&mut draft);
        if draft != *self.draft {
            let before = std::mem::replace(&mut self.draft, Arc::new(draft));
            self.before_step.get_or_insert(before);
        }
        result
    }

    /// Ends the step that is being made, if any.
    pub fn end_step(&mut self) {
        if let Some(before) = self.before_step.take()
            && before != self.draft
        {
            self.past.push(Change::between(&self.draft, &before));
            self.future.clear();
        }
    }

    /// Takes back the latest step. Returns whether there was one.
    pub fn undo(&mut self) -> bool {
        self.end_step();
        let Some(change) = self.past.pop() else {
            return false;
        };
        self.future.push(change.apply(&mut self.draft));
        true
    }

    /// Makes again the step that was last taken back. Returns whether there was one.
    pub fn redo(&mut self) -> bool {
        self.end_step();
        let Some(change) = self.future.pop() else {
            return false;
        };
        self.past.push(change.apply(&mut self.draft));
        true
    }
}
