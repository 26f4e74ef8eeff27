package genome

// A Composite is a [Design] that is made of parts.
type Composite interface {
	// Parts lists them, each before those that it holds.
	Parts() []PartUse
}

// A PartUse is one part in a design.
type PartUse struct {
	// Part is its file, and Slot the name of the place that it fills.
	Part string `json:"part"`
	Slot string `json:"slot"`
	// Holder is the index of the part that has that slot. It is nil for the design's own slots.
	Holder *int `json:"holder,omitempty"`
}
