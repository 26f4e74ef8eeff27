package robotcodec

import (
	"slices"

	"github.com/evolve/evolve/sim/robots/script"
)

// A reflection is a way to flip a statement. Any of them swaps the robot's left and right.
type reflection struct {
	// Each list holds pairs that change places.
	builtins []script.Builtin
	helpers  []string
}

var (
	leftToRight = reflection{}
	xToY        = reflection{
		[]script.Builtin{
			script.GetPosX, script.GetPosY, script.GetEntityX, script.GetEntityY,
			script.FaceEast, script.FaceSouth, script.FaceWest, script.FaceNorth,
		},
		[]string{"gap_x", "gap_y", "face_along_x", "face_along_y"},
	}
)

func swap[T comparable](pairs []T, item T) T {
	if i := slices.Index(pairs, item); i >= 0 {
		return pairs[i^1]
	}
	return item
}

// mirror adds the mirror image of an if: beside it, or as its else. What pays
// on the left or along x most likely pays on the right or along y.
func (b breeder) mirror(t *tree) *script.Script {
	at := t.choose(b.Rand, func(s site) bool { return s.node.Op == script.If })
	if at < 0 {
		return nil
	}
	original := t.sites[at].node
	image := pick(b.Rand, leftToRight, xToY).of(original)
	if len(original.Kids[2].Kids) == 0 && b.oneIn(2) {
		return t.replace(at, original.With(original.Kids[0], original.Kids[1], script.New(script.Block, image)))
	}
	return t.splice(at, original, image)
}

func (r reflection) of(n *script.Node) *script.Node {
	image := n.With()
	for _, kid := range n.Kids {
		image.Kids = append(image.Kids, r.of(kid))
	}
	if n.Op == script.CallFunction {
		image.Text = swap(r.helpers, n.Text)
	}
	if n.Op != script.CallBuiltin {
		return image
	}
	image.Builtin = swap(r.builtins, n.Builtin)
	if last := len(n.Kids) - 1; last == 1 || last == 0 && n.Builtin == script.Turn {
		image.Kids[last] = otherSide(image.Kids[last])
	}
	return image
}

// otherSide negates a distance to the right, or a turn.
func otherSide(n *script.Node) *script.Node {
	switch {
	case n.Op == script.Number:
		return script.NewNumber(-n.Number)
	case n.Op == script.Negate:
		return n.Kids[0]
	case n.Op == script.Subtract:
		return n.With(n.Kids[1], n.Kids[0])
	case n.Op == script.String && n.Text == "left":
		return script.NewString("right")
	case n.Op == script.String:
		return script.NewString("left")
	}
	return script.New(script.Negate, n)
}
