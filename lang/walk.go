package lang

import "reflect"

// Walk calls visit for each node of type N in the tree under root, parents first.
func Walk[N any](root Node, visit func(N)) {
	var walk func(reflect.Value)
	walk = func(v reflect.Value) {
		switch v.Kind() {
		case reflect.Interface:
			walk(v.Elem())
		case reflect.Slice:
			for i := range v.Len() {
				walk(v.Index(i))
			}
		case reflect.Pointer:
			if v.IsNil() || !v.CanInterface() {
				return
			}
			if node, ok := v.Interface().(N); ok {
				visit(node)
			}
			for i := range v.Elem().NumField() {
				walk(v.Elem().Field(i))
			}
		}
	}
	walk(reflect.ValueOf(root))
}
