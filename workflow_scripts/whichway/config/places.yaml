# The kinds of place that `whichway orient` knows, and whose words `train --front NAME` takes.
# Your own file (--places) has the same form.
#
#   place:     what it is called. Each phrase completes "a photo of ...", and the best fitting one counts.
#   also:      further names that labels and folders may use for it. No picture is compared with them.
#   front:     what it should open on. The phrases are averaged, and two do better than one.
#              Without it, each panorama opens on its most typical view.
#   symmetry:  I    the front may stand anywhere, as a washbasin does
#              II   the place is roughly its own mirror image about the front (the default)
#              III  the same, and the opposite way is as good, as in a corridor
#              IV   there is no front (the default without `front`)

extend: false # true, or left out: add these kinds to the built-in ones, and replace those of the same name

places:
  # ---- Homes
  bedroom:
    place: [a bedroom, a child's bedroom]
    also: [hotel room] # as a phrase it would fit a suite's living room too
    front: [a bed, a bed with pillows]
  living_room:
    place: [a living room, a lounge with a sofa]
    front: [a sofa, a couch with cushions]
  kitchen:
    place: [a kitchen, a kitchenette]
    front: [a stove, a kitchen hob with an oven]
    symmetry: I
  dining_room:
    place: [a dining room]
    front: [a dining table, a table with chairs]
  bathroom:
    place: [a bathroom, a restroom]
    front: [a sink, a washbasin with a tap]
    symmetry: I
  corridor:
    place: [a corridor, a hallway]
    front: [a long corridor, a view down a hallway]
    symmetry: III
  staircase:
    place: [a staircase]
    front: [stairs, a flight of steps]
    symmetry: I
  laundry_room:
    place: [a laundry room]
    front: [a washing machine, a washer and a dryer]
    symmetry: I
  closet:
    place: [a walk-in closet]
  garage:
    place: [the inside of a garage]
  basement:
    place: [a basement]
  attic:
    place: [an attic]

  # ---- Around buildings
  balcony:
    place: [a balcony, a roof terrace]
    front: [the view from a balcony, a view into the distance]
  patio:
    place: [a patio, a porch, a wooden deck]
  garden:
    place: [a garden, a backyard]
  house_front:
    place: [the outside of a house, a driveway]
    front: [a house, the front of a house]
  swimming_pool:
    place: [a swimming pool]
    front: [a swimming pool, the water of a pool]
  car_park:
    place: [a car park, a parking garage]
  playground:
    place: [a playground]
    front: [a slide and swings, a climbing frame]
    symmetry: I

  # ---- Schools and offices
  classroom:
    place: [a classroom]
    front: [a blackboard, a whiteboard at the front of a classroom]
  lecture_hall:
    place: [a lecture hall]
    front: [a lectern and a screen, a blackboard]
  laboratory:
    place: [a laboratory]
  library:
    place: [a library]
  gym:
    place: [a gym]
  sports_hall:
    place: [a sports hall]
  sports_ground:
    place: [a sports field, a stadium, a tennis court]
  office:
    place: [an office, a home office]
    front: [a desk, a desk with a computer]
    symmetry: I
  meeting_room:
    place: [a meeting room]
    front: [a conference table, a long table with chairs]
  lobby:
    place: [a lobby, a lobby atrium, a reception]
  workshop:
    place: [a workshop, a factory]
  warehouse:
    place: [a warehouse]

  # ---- Shops and public buildings
  shop:
    place: [a shop, a supermarket, a clothes shop]
  shopping_mall:
    place: [a shopping mall]
  showroom:
    place: [a showroom, an expo showroom]
  restaurant:
    place: [a restaurant, a cafe, a bar, a canteen]
  museum:
    place: [a museum, an art gallery]
  church:
    place: [a church, the inside of a church]
    front: [an altar, the altar of a church]
  theatre:
    place: [a theatre, a theater, a cinema, a concert hall]
    front: [a stage, a stage with curtains]
  old_building:
    place: [an old building, a castle]
  subway_station:
    place: [a subway station, a railway platform]
    front: [a view along a station platform, railway tracks leading into the distance]
    symmetry: III
  train_interior:
    place: [a train interior, the inside of a bus]
    front: [the aisle of a train, an aisle between rows of seats]
    symmetry: III

  # ---- Towns
  street:
    place: [a street, a city street, a residential street]
    front: [a view down a street, a road leading into the distance]
    symmetry: III
  road:
    place: [a country road, a highway]
    front: [a view down a road, a road leading into the distance]
    symmetry: III
  plaza:
    place: [a plaza, a town square, a plaza courtyard]
  park:
    place: [a park]
  lawn:
    place: [a lawn]
  wharf:
    place: [a wharf, a harbour]
    front: [boats on the water, the water of a harbour]
  ruin:
    place: [a ruin]

  # ---- Nature
  path:
    place: [a path, a footpath, a hiking trail]
    front: [a view along a path, a path leading into the distance]
    symmetry: III
  beach:
    place: [a beach]
    front: [the sea, the open sea and the horizon]
  coast:
    place: [a coast with cliffs, a rocky coast]
    front: [the sea, the open sea and the horizon]
  lake:
    place: [a lake, a river]
    front: [a lake, open water]
  field:
    place: [a field]
  forest:
    place: [a forest]
  mountain:
    place: [a mountain]
  desert:
    place: [a desert]
  cave:
    place: [a cave]
