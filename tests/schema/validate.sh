#!/usr/bin/env bash
# A system package belongs to the system's Python, which need not be the first on the path.
for python in python3 /usr/bin/python3; do
    if "$python" -c 'import jsonschema' 2>/dev/null; then
        exec "$python" "$(dirname "$0")/validate.py"
    fi
done
echo "This test needs Python's jsonschema package (python3-jsonschema)." >&2
exit 1
