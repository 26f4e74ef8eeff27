package parts

// A label names a row, or waits for one.
type label struct {
	name string
	row  *row
}

// bindLabels gives a row the labels that wait.
func (in *instance) bindLabels(r *row) {
	for i := len(in.labels) - 1; i >= 0 && in.labels[i].row == nil; i-- {
		in.labels[i].row = r
	}
}

// rowOf finds the row that one of the part's own names stands for, or gives nil.
func (in *instance) rowOf(name string) *row {
	for _, l := range in.labels {
		if l.name == name {
			return l.row
		}
	}
	switch _, isOwn := in.part.names[name]; {
	case isOwn || name == lengthName:
	case name == startName && in.part.start != "":
		if owner, own := in.startOwner(); owner != nil {
			return owner.rowOf(own)
		}
	case len(in.rows) > 0:
		return in.rows[0]
	}
	return nil
}

// startOwner is [instance.owner] for what ORG names, which must be the part's own or that of one that it holds.
func (in *instance) startOwner() (*instance, string) {
	owner, own := in.owner(in.part.start)
	if owner == in && own != startName || owner != nil && owner.holder == in {
		return owner, own
	}
	return nil, ""
}

// spellLabels gives each row its labels as the source has them, those of the outermost part first.
func (b *builder) spellLabels() {
	for _, in := range b.instances {
		for _, l := range in.labels {
			if l.row != nil {
				l.row.labels = append(l.row.labels, in.prefix()+l.name)
			}
		}
	}
}
