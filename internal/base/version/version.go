// Package version says which build is running.
package version

import (
	"cmp"
	"runtime/debug"
)

// stamped is set by the Dockerfile, whose build has no repository to read.
var stamped string

// String returns the stamped version, or else the one that Go recorded from git.
func String() string {
	recorded := ""
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "(devel)" {
		recorded = info.Main.Version
	}
	return cmp.Or(stamped, recorded, "devel")
}
