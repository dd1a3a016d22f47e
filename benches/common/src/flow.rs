//! The workloads that need a library's own layout: a grid, a scroll view and a virtual list. Lengths are device pixels.

pub const COLUMNS: usize = 80;
pub const CELLS: usize = 6400;
pub const CELL_FONT: f32 = 8.0;
pub const CELL_GAP: f32 = 2.0;
/// The cell that changes in each frame. It is always the widest in its column, so that every column after it moves.
pub const CHANGING_CELL: usize = CELLS / 2 + COLUMNS / 2;

/// Each row is four elements: a box with a name, a score and a button.
pub const ROWS: usize = 1600;
pub const VIRTUAL_ROWS: usize = 100_000;
pub const LIST_WIDTH: f32 = 600.0;
pub const ROW_HEIGHT: f32 = 24.0;
pub const ROW_GAP: f32 = 2.0;
pub const ROW_PADDING: f32 = 8.0;
pub const ROW_FONT: f32 = 14.0;
pub const ROW_FILL: [u8; 3] = [0x14, 0x1c, 0x28];
pub const BUTTON_FILL: [u8; 3] = [0x33, 0x73, 0xe6];
pub const BUTTON_SIZE: [f32; 2] = [60.0, 20.0];
pub const BUTTON_TEXT: &str = "Invite";

pub fn cell_text(cell: usize, frame: usize) -> String {
    if cell == CHANGING_CELL {
        format!("{:0digits$}", frame % 1000, digits = 5 + frame % 3)
    } else {
        (cell * 7919 % 997).to_string()
    }
}

/// A row's name and score.
pub fn row_texts(row: usize) -> [String; 2] {
    [format!("Player {row}"), (row * 104_729 % 1_000_000).to_string()]
}

/// The scroll offset in a frame. It moves over half a row a frame, which is a brisk flick.
pub fn offset(frame: usize) -> f32 {
    (frame * 17 % 30_000) as f32
}
