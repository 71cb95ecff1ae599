// Package release says which caskfilm this is.
package release

// Version is the release that this source belongs to.
const Version = "0.1.0"
