mod check;
mod export;
mod keys;
mod looks;
mod python;
