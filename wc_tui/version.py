"""The number of this release, which `--version` prints and the package's metadata takes."""

VERSION = "0.3.0"
