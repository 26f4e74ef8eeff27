// Package kernel is the tuned simulator of koth, in C.
package kernel
