//! Links `src/python` as a library that Python can load. It is a package of its own so that the
//! game's build never has to link one.

use ur as _;
