package schema

import "bytes"

// WholeNumbers writes each 31.0 in valid JSON as 31. A schema takes both for an
// integer, and pandas and models write the first, but Go's types take only the second.
func WholeNumbers(encoded []byte) []byte {
	if !bytes.Contains(encoded, []byte(".0")) {
		return encoded
	}
	whole, inText := make([]byte, 0, len(encoded)), false
	for i := 0; i < len(encoded); i++ {
		switch b := encoded[i]; {
		case b == '"':
			inText = !inText
		case b == '\\':
			whole, i = append(whole, b), i+1
		case b == '.' && !inText:
			if rest := bytes.TrimLeft(encoded[i+1:], "0"); len(rest) == 0 || rest[0] < '1' || rest[0] > '9' {
				i = len(encoded) - len(rest) - 1
				continue
			}
		}
		whole = append(whole, encoded[i])
	}
	return whole
}
