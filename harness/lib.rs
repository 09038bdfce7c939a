pub mod error;
pub mod files;
pub mod fixtures;
pub mod kit;
pub mod statement;
pub mod value;
