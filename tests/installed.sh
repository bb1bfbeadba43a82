#!/usr/bin/env bash
# Installs whichway into a fresh environment, and runs every command there, in an empty folder.
# Usage: tests/installed.sh wheel|lowest|git
# `lowest` takes the oldest versions that pyproject.toml allows, and `git` the last commit.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
unset PYTHONPATH

python3 -m venv "$scratch/env"
PATH=$scratch/env/bin:$PATH
if [[ $1 == wheel ]]; then
  pip wheel -q --no-deps --wheel-dir "$scratch" "$checkout"
  pip install -q "$scratch"/whichway-*.whl
elif [[ $1 == lowest ]]; then
  pip install -q uv
  uv pip install -q --python "$scratch/env" --resolution lowest-direct "$checkout"
else
  pip install -q "git+file://$checkout"
fi

mkdir "$scratch/empty"
cd "$scratch/empty"
cat >small.yaml <<END
include: [street, theatre]
baselines: [hog_l]
demo: {panoramas: 8, photos: 3, scenes: 3, objects: 20}
END
whichway reproduce -o demo --configfile small.yaml
whichway train demo/demo/panoramas -o trained
whichway export trained --turned --thumbnails --viewer pannellum
whichway predict trained/modern/model demo/demo/photos --pictures pictures >predicted.csv
whichway canonical demo/demo/objects -o canonical
whichway orient demo/demo/panoramas/beach/000[01].jpg -o oriented

grep -q '^street/0000.jpg,photo,street,' predicted.csv
for file in demo/report.html demo/tables/alignment.csv trained/report.html pictures/street/0000.jpg.whichway.png \
  trained/modern/export/{pannellum.json,thumbnails/beach/0000.jpg} canonical/modern/canonical/modes.csv \
  oriented/modern/headings.csv; do
  test -s "$file"
done
echo "Installed from $1, every command works."
