# Every setting, at its default. Your own file (--configfile) needs only what it changes; it is merged over
# this one, key by key. Unknown keys are refused. Relative paths start from the folder where you run.

# ---- Input (docs/input.md). Without `panoramas`, `unsorted` or `objects`, the built-in demo is rendered.
panoramas: null # a folder of 360° panoramas, with a folder for each kind of place
unsorted: [] # or files and folders of panoramas of any kinds, which words then name (`whichway orient`)
labels: null # a table: path, and any of category, group, split, heading_deg, mirrored
pins: [] # one table or several: path, heading_deg, and optionally scope; the front, set by you on a few panoramas
like: null # <category>/*: ordinary photos of what the front looks like
photos: null # <category>/*: the second test set, with an optional labels.csv (path, heading_deg)
scenes: null # <scene category>/*: trains the scene classifier of Figure 7
objects: null # <category>/*: photos of objects, for canonical views

include: [] # the only categories of panoramas to use; empty for all
exclude: [] # categories of panoramas to leave out
as_panoramas: false # true: take every image in `panoramas` for one, even if it looks like a photo (--as panorama)
photo_places: {} # the place of each category in `photos` that is not named after one, as {hotel_room: bedroom}

# ---- Words (docs/orient.md)
places: null # a file that extends or replaces the built-in kinds of place
place: null # the kind of every `unsorted` panorama, if you know it
fronts: {} # words for the front of a category of `panoramas`, as {bedroom: a bed}; null takes the built-in ones
words:
  backbone: siglip
  sample: 250 # the most panoramas that it looks at, of `unsorted` or of a category; they teach the others

# ---- What to run
methods: [paper] # names from `definitions`; each gets a model, and a column in the tables
baselines: [hog_s, hog_l, tiny, hog2x2, combined] # Table 1's other columns: aligned and scored, no more
# true: the papers' experiments, holding out half of each category unless `labels` has a split column.
# false: only the models and headings, learned from every panorama that `labels` does not mark `test`.
experiments: true
seed: 0 # for the halves, the vocabularies and the demo

symmetry: auto # auto, I (none), II (one mirror axis), III (two) or IV (alike in every direction)
symmetries: {} # the same for single categories, as {street: III}
mirror: true # whether a panorama may be flipped to fit a place that has a handedness

# Find each panorama's tilt and walls in its pixels, and level it if it surely leans (docs/alignment.md).
# The paper does not, so neither does its reproduction. `train` and the Python functions start from true.
level: false

# Keep the vocabularies that the results folder already holds. New panoramas then realign their own
# category alone, but the results depend on which panoramas came first.
freeze_vocabularies: false

views: # cut from each panorama, evenly spaced; a method may have its own
  count: 12
  fov_deg: 65.5 # horizontal: a 28 mm lens
  width: 256
  height: 192
  pitch_deg: 0 # up

batches: # the most work in one job; results do not depend on these
  panoramas: 64
  photos: 512
  starts: 40

# ---- Methods (docs/configuration.md). Add your own, or change these.
# features: weights in the combined kernel, by names from `features` below; 0 leaves one out.
# learner, aligner: `use` is a registered name or your own module:Class; `options` go to that class.
# symmetry: fixes the type for this method alone.
# exact_views, rank: a kernel matrix over up to `exact_views` views is exact, and takes 4·exact_views² bytes.
#   Over more, an embedding on `rank` of the views stands in for it.
# views: its own fov_deg, width, height or pitch_deg, in the place of those above.
# lens_panoramas: photos get a compass of their own, learned through mixed lenses from this many panoramas
#   of each category. With 0, they share the panoramas' compass.
# busy_by: photos get a place classifier of their own, learned from each panorama's busiest views: those whose
#   values of this feature have the largest sum. With null, or without that feature, they share the views' one.
# photo_learner: learns those two, in the place of `learner`.
definitions:
  paper: &paper
    features: # the fourth powers of their accuracies alone (docs/paper.md)
      hog2x2: 0.164
      texton: 0.156
      ssim: 0.144
      geo_texton: 0.133
      lbp: 0.123
      gist: 0.104
      geo_map: 0.030
      tiny: 0.004
      sift: 0.143
    learner: { use: svm, options: { cost: 10 } } # cross-validated; the kernel has a unit diagonal
    busy_by: gist
    photo_learner: { use: svm }
    aligner: { use: incremental, options: { max_starts: 150 } }
    exact_views: 40000
    rank: 4096
  modern:
    features: { dinov2: 1 }
    views: { fov_deg: 90, width: 252, height: 252, pitch_deg: -5 } # wide enough to hold a whole bed
    lens_panoramas: 64
    photo_learner: { use: ridge, options: { penalty: 0.05 } } # one view must tell much finer differences
    learner: { use: ridge }
    aligner: { use: joint, options: { max_starts: 16 } }
    exact_views: 4096
    rank: 2048
  combined: { <<: *paper, symmetry: I }
  hog2x2: { <<: *paper, features: { hog2x2: 1 }, symmetry: I }
  tiny: { <<: *paper, features: { tiny: 1 }, symmetry: I }
  hog_s: { <<: *paper, features: { hog_s: 1 }, aligner: { use: pairwise, options: { flips: false } }, symmetry: I }
  hog_l: { <<: *paper, features: { hog_l: 1 }, aligner: { use: pairwise, options: { flips: false } }, symmetry: I }

features: # docs/paper.md; `use` and `options` as above, and the kernel that compares the values
  dinov2: { use: dinov2, kernel: rbf } # it and part_layout have the option `backbone`: docs/backbone.md
  geo_map: { use: geo_map, kernel: exp_chi2 }
  geo_texton: { use: geo_texton, kernel: chi2 }
  gist: { use: gist, kernel: rbf }
  hog2x2: { use: hog2x2, kernel: intersection }
  lbp: { use: lbp, kernel: intersection }
  part_layout: { use: part_layout, kernel: linear }
  sift: { use: sift, kernel: intersection }
  ssim: { use: ssim, kernel: intersection }
  texton: { use: texton, kernel: intersection }
  tiny: { use: tiny, kernel: rbf }
  hog_s: { use: hog_cells, kernel: linear, options: { cell: 8 } }
  hog_l: { use: hog_cells, kernel: linear, options: { cell: 40 } }

# ---- `whichway export` (docs/export.md)
export:
  mirror: false # flip the panoramas that aligned as mirror images; their signs then read backwards
  square: false # face the wall nearest the front, as --square does
  thumbnail_size: [640, 480] # width, height
  thumbnail_fov_deg: 90 # horizontal
  thumbnail_pitch_deg: 0
  quality: 95 # of JPEG, WebP and AVIF
  title: 360° tour # of the tour's page
  tour_width: 8192 # wider panoramas are reduced for the tour, since many phones refuse them
  pannellum: null # a folder to copy the viewer from, as node_modules/pannellum; null loads it from its CDN

# ---- Canonical views of the photos in `objects` (docs/canonical.md)
canonical:
  boxes: null # a folder of VOC or ImageNet XML, a COCO JSON file, or a table: path, label, xmin, ymin, xmax, ymax
  views: null # the truth, for the validations: path, and either azimuth_deg and elevation_deg, or a view's name
  verdicts: null # the table that the report saves
  methods: [] # names from the `definitions` below; empty for those among the `methods` above
  modes: 2 # the most to find in each category
  neighbours: 11 # shown after each mode, in its collage
  apart: 0.1 # a mode lies outside this share of the collection that is nearest to each earlier one
  mirror_as_one: false # whether an object facing left and one facing right are the same view
  azimuths: false # find which way each object faces, and which views are missing; it needs `words.backbone`
  # For the azimuths, where a category's name does not say what it is, or its front is not plain:
  # {n0439: {name: a teapot, front: a spout, back: a handle}}
  words: {}
  balanced: null # list this many photos of each category, spread evenly over its views, and weigh every photo
  trials: 100 # biased collections drawn from each category that has `views`
  # feature: from `features` above, and without a vocabulary.
  # density: parzen (a Gaussian window on distances) or mutual_ranks (an exponential one on ranks).
  # bandwidth: the window's width, as a distance or as a share of the collection; null chooses it.
  # peaks_first: prefer a peak of the density to the shoulder of an earlier mode.
  definitions:
    paper: { feature: gist, density: parzen, bandwidth: null, peaks_first: false }
    modern: { feature: part_layout, density: mutual_ranks, bandwidth: null, peaks_first: true }

# ---- The demo (docs/reproduce.md): images for each category
demo:
  panoramas: 24
  photos: 12
  scenes: 10
  objects: 60
