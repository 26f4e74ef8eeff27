// Package report holds what the views show of a run: its account as read from the store, its
// progress and its champion. The run loop fills these in, so the views need not know it.
package report
