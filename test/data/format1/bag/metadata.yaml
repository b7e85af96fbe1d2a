rosbag2_bagfile_information:
  compression_format: ''
  compression_mode: ''
  custom_data: null
  duration:
    nanoseconds: 600000000
  files:
  - duration:
      nanoseconds: 600000000
    message_count: 499
    path: bag_0.mcap
    starting_time:
      nanoseconds_since_epoch: 20000000
  message_count: 499
  relative_file_paths:
  - bag_0.mcap
  ros_distro: jazzy
  starting_time:
    nanoseconds_since_epoch: 20000000
  storage_identifier: mcap
  topics_with_message_count:
  - message_count: 31
    topic_metadata:
      name: /clock
      offered_qos_profiles: "- avoid_ros_namespace_conventions: false\n  deadline:\n\
        \    nsec: 854775807\n    sec: 9223372036\n  depth: 10\n  durability: 2\n\
        \  history: 1\n  lifespan:\n    nsec: 854775807\n    sec: 9223372036\n  liveliness:
        1\n  liveliness_lease_duration:\n    nsec: 854775807\n    sec: 9223372036\n\
        \  reliability: 1\n"
      serialization_format: cdr
      type: rosgraph_msgs/msg/Clock
      type_description_hash: 
        RIHS01_692f7a66e93a3c83e71765d033b60349ba68023a8c689a79e48078bcb5c58564
  - message_count: 1
    topic_metadata:
      name: /match
      offered_qos_profiles: "- avoid_ros_namespace_conventions: false\n  deadline:\n\
        \    nsec: 854775807\n    sec: 9223372036\n  depth: 1\n  durability: 1\n \
        \ history: 1\n  lifespan:\n    nsec: 854775807\n    sec: 9223372036\n  liveliness:
        1\n  liveliness_lease_duration:\n    nsec: 854775807\n    sec: 9223372036\n\
        \  reliability: 1\n"
      serialization_format: cdr
      type: std_msgs/msg/String
      type_description_hash: 
        RIHS01_df668c740482bbd48fb39d76a70dfd4bd59db1288021743503259e948f6b1a18
  - message_count: 31
    topic_metadata:
      name: /state
      offered_qos_profiles: "- avoid_ros_namespace_conventions: false\n  deadline:\n\
        \    nsec: 854775807\n    sec: 9223372036\n  depth: 10\n  durability: 2\n\
        \  history: 1\n  lifespan:\n    nsec: 854775807\n    sec: 9223372036\n  liveliness:
        1\n  liveliness_lease_duration:\n    nsec: 854775807\n    sec: 9223372036\n\
        \  reliability: 1\n"
      serialization_format: cdr
      type: sensor_msgs/msg/MultiDOFJointState
      type_description_hash: 
        RIHS01_4d4ded702cfba7ff3ec783835c1a1425f75e53939a430ff355d1fee4b3bbc40b
  - message_count: 31
    topic_metadata:
      name: /game
      offered_qos_profiles: "- avoid_ros_namespace_conventions: false\n  deadline:\n\
        \    nsec: 854775807\n    sec: 9223372036\n  depth: 10\n  durability: 2\n\
        \  history: 1\n  lifespan:\n    nsec: 854775807\n    sec: 9223372036\n  liveliness:
        1\n  liveliness_lease_duration:\n    nsec: 854775807\n    sec: 9223372036\n\
        \  reliability: 1\n"
      serialization_format: cdr
      type: diagnostic_msgs/msg/DiagnosticArray
      type_description_hash: 
        RIHS01_5a8a36efb05fb25070fa0fb3810290c0e6cd4862b54a8fb975a1ee8dc55a333e
  - message_count: 4
    topic_metadata:
      name: /events
      offered_qos_profiles: "- avoid_ros_namespace_conventions: false\n  deadline:\n\
        \    nsec: 854775807\n    sec: 9223372036\n  depth: 10\n  durability: 2\n\
        \  history: 1\n  lifespan:\n    nsec: 854775807\n    sec: 9223372036\n  liveliness:
        1\n  liveliness_lease_duration:\n    nsec: 854775807\n    sec: 9223372036\n\
        \  reliability: 1\n"
      serialization_format: cdr
      type: diagnostic_msgs/msg/DiagnosticArray
      type_description_hash: 
        RIHS01_5a8a36efb05fb25070fa0fb3810290c0e6cd4862b54a8fb975a1ee8dc55a333e
  - message_count: 1
    topic_metadata:
      name: /result
      offered_qos_profiles: "- avoid_ros_namespace_conventions: false\n  deadline:\n\
        \    nsec: 854775807\n    sec: 9223372036\n  depth: 1\n  durability: 1\n \
        \ history: 1\n  lifespan:\n    nsec: 854775807\n    sec: 9223372036\n  liveliness:
        1\n  liveliness_lease_duration:\n    nsec: 854775807\n    sec: 9223372036\n\
        \  reliability: 1\n"
      serialization_format: cdr
      type: std_msgs/msg/String
      type_description_hash: 
        RIHS01_df668c740482bbd48fb39d76a70dfd4bd59db1288021743503259e948f6b1a18
  - message_count: 1
    topic_metadata:
      name: /red/team
      offered_qos_profiles: "- avoid_ros_namespace_conventions: false\n  deadline:\n\
        \    nsec: 854775807\n    sec: 9223372036\n  depth: 1\n  durability: 1\n \
        \ history: 1\n  lifespan:\n    nsec: 854775807\n    sec: 9223372036\n  liveliness:
        1\n  liveliness_lease_duration:\n    nsec: 854775807\n    sec: 9223372036\n\
        \  reliability: 1\n"
      serialization_format: cdr
      type: std_msgs/msg/String
      type_description_hash: 
        RIHS01_df668c740482bbd48fb39d76a70dfd4bd59db1288021743503259e948f6b1a18
  - message_count: 1
    topic_metadata:
      name: /blue/team
      offered_qos_profiles: "- avoid_ros_namespace_conventions: false\n  deadline:\n\
        \    nsec: 854775807\n    sec: 9223372036\n  depth: 1\n  durability: 1\n \
        \ history: 1\n  lifespan:\n    nsec: 854775807\n    sec: 9223372036\n  liveliness:
        1\n  liveliness_lease_duration:\n    nsec: 854775807\n    sec: 9223372036\n\
        \  reliability: 1\n"
      serialization_format: cdr
      type: std_msgs/msg/String
      type_description_hash: 
        RIHS01_df668c740482bbd48fb39d76a70dfd4bd59db1288021743503259e948f6b1a18
  - message_count: 90
    topic_metadata:
      name: /red/signals
      offered_qos_profiles: "- avoid_ros_namespace_conventions: false\n  deadline:\n\
        \    nsec: 854775807\n    sec: 9223372036\n  depth: 1\n  durability: 1\n \
        \ history: 1\n  lifespan:\n    nsec: 854775807\n    sec: 9223372036\n  liveliness:
        1\n  liveliness_lease_duration:\n    nsec: 854775807\n    sec: 9223372036\n\
        \  reliability: 1\n"
      serialization_format: cdr
      type: diagnostic_msgs/msg/DiagnosticArray
      type_description_hash: 
        RIHS01_5a8a36efb05fb25070fa0fb3810290c0e6cd4862b54a8fb975a1ee8dc55a333e
  - message_count: 120
    topic_metadata:
      name: /blue/signals
      offered_qos_profiles: "- avoid_ros_namespace_conventions: false\n  deadline:\n\
        \    nsec: 854775807\n    sec: 9223372036\n  depth: 1\n  durability: 1\n \
        \ history: 1\n  lifespan:\n    nsec: 854775807\n    sec: 9223372036\n  liveliness:
        1\n  liveliness_lease_duration:\n    nsec: 854775807\n    sec: 9223372036\n\
        \  reliability: 1\n"
      serialization_format: cdr
      type: diagnostic_msgs/msg/DiagnosticArray
      type_description_hash: 
        RIHS01_5a8a36efb05fb25070fa0fb3810290c0e6cd4862b54a8fb975a1ee8dc55a333e
  - message_count: 30
    topic_metadata:
      name: /red_0/command
      offered_qos_profiles: "- avoid_ros_namespace_conventions: false\n  deadline:\n\
        \    nsec: 854775807\n    sec: 9223372036\n  depth: 10\n  durability: 2\n\
        \  history: 1\n  lifespan:\n    nsec: 854775807\n    sec: 9223372036\n  liveliness:
        1\n  liveliness_lease_duration:\n    nsec: 854775807\n    sec: 9223372036\n\
        \  reliability: 1\n"
      serialization_format: cdr
      type: sensor_msgs/msg/JointState
      type_description_hash: 
        RIHS01_a13ee3a330e346c9d87b5aa18d24e11690752bd33a0350f11c5882bc9179260e
  - message_count: 30
    topic_metadata:
      name: /red_1/command
      offered_qos_profiles: "- avoid_ros_namespace_conventions: false\n  deadline:\n\
        \    nsec: 854775807\n    sec: 9223372036\n  depth: 10\n  durability: 2\n\
        \  history: 1\n  lifespan:\n    nsec: 854775807\n    sec: 9223372036\n  liveliness:
        1\n  liveliness_lease_duration:\n    nsec: 854775807\n    sec: 9223372036\n\
        \  reliability: 1\n"
      serialization_format: cdr
      type: sensor_msgs/msg/JointState
      type_description_hash: 
        RIHS01_a13ee3a330e346c9d87b5aa18d24e11690752bd33a0350f11c5882bc9179260e
  - message_count: 30
    topic_metadata:
      name: /red_2/command
      offered_qos_profiles: "- avoid_ros_namespace_conventions: false\n  deadline:\n\
        \    nsec: 854775807\n    sec: 9223372036\n  depth: 10\n  durability: 2\n\
        \  history: 1\n  lifespan:\n    nsec: 854775807\n    sec: 9223372036\n  liveliness:
        1\n  liveliness_lease_duration:\n    nsec: 854775807\n    sec: 9223372036\n\
        \  reliability: 1\n"
      serialization_format: cdr
      type: sensor_msgs/msg/JointState
      type_description_hash: 
        RIHS01_a13ee3a330e346c9d87b5aa18d24e11690752bd33a0350f11c5882bc9179260e
  - message_count: 30
    topic_metadata:
      name: /blue_0/command
      offered_qos_profiles: "- avoid_ros_namespace_conventions: false\n  deadline:\n\
        \    nsec: 854775807\n    sec: 9223372036\n  depth: 10\n  durability: 2\n\
        \  history: 1\n  lifespan:\n    nsec: 854775807\n    sec: 9223372036\n  liveliness:
        1\n  liveliness_lease_duration:\n    nsec: 854775807\n    sec: 9223372036\n\
        \  reliability: 1\n"
      serialization_format: cdr
      type: sensor_msgs/msg/JointState
      type_description_hash: 
        RIHS01_a13ee3a330e346c9d87b5aa18d24e11690752bd33a0350f11c5882bc9179260e
  - message_count: 30
    topic_metadata:
      name: /blue_1/command
      offered_qos_profiles: "- avoid_ros_namespace_conventions: false\n  deadline:\n\
        \    nsec: 854775807\n    sec: 9223372036\n  depth: 10\n  durability: 2\n\
        \  history: 1\n  lifespan:\n    nsec: 854775807\n    sec: 9223372036\n  liveliness:
        1\n  liveliness_lease_duration:\n    nsec: 854775807\n    sec: 9223372036\n\
        \  reliability: 1\n"
      serialization_format: cdr
      type: sensor_msgs/msg/JointState
      type_description_hash: 
        RIHS01_a13ee3a330e346c9d87b5aa18d24e11690752bd33a0350f11c5882bc9179260e
  - message_count: 30
    topic_metadata:
      name: /blue_2/command
      offered_qos_profiles: "- avoid_ros_namespace_conventions: false\n  deadline:\n\
        \    nsec: 854775807\n    sec: 9223372036\n  depth: 10\n  durability: 2\n\
        \  history: 1\n  lifespan:\n    nsec: 854775807\n    sec: 9223372036\n  liveliness:
        1\n  liveliness_lease_duration:\n    nsec: 854775807\n    sec: 9223372036\n\
        \  reliability: 1\n"
      serialization_format: cdr
      type: sensor_msgs/msg/JointState
      type_description_hash: 
        RIHS01_a13ee3a330e346c9d87b5aa18d24e11690752bd33a0350f11c5882bc9179260e
  - message_count: 1
    topic_metadata:
      name: /red_0/intent
      offered_qos_profiles: "- avoid_ros_namespace_conventions: false\n  deadline:\n\
        \    nsec: 854775807\n    sec: 9223372036\n  depth: 1\n  durability: 1\n \
        \ history: 1\n  lifespan:\n    nsec: 854775807\n    sec: 9223372036\n  liveliness:
        1\n  liveliness_lease_duration:\n    nsec: 854775807\n    sec: 9223372036\n\
        \  reliability: 1\n"
      serialization_format: cdr
      type: diagnostic_msgs/msg/DiagnosticArray
      type_description_hash: 
        RIHS01_5a8a36efb05fb25070fa0fb3810290c0e6cd4862b54a8fb975a1ee8dc55a333e
  - message_count: 1
    topic_metadata:
      name: /red_1/intent
      offered_qos_profiles: "- avoid_ros_namespace_conventions: false\n  deadline:\n\
        \    nsec: 854775807\n    sec: 9223372036\n  depth: 1\n  durability: 1\n \
        \ history: 1\n  lifespan:\n    nsec: 854775807\n    sec: 9223372036\n  liveliness:
        1\n  liveliness_lease_duration:\n    nsec: 854775807\n    sec: 9223372036\n\
        \  reliability: 1\n"
      serialization_format: cdr
      type: diagnostic_msgs/msg/DiagnosticArray
      type_description_hash: 
        RIHS01_5a8a36efb05fb25070fa0fb3810290c0e6cd4862b54a8fb975a1ee8dc55a333e
  - message_count: 2
    topic_metadata:
      name: /red_2/intent
      offered_qos_profiles: "- avoid_ros_namespace_conventions: false\n  deadline:\n\
        \    nsec: 854775807\n    sec: 9223372036\n  depth: 1\n  durability: 1\n \
        \ history: 1\n  lifespan:\n    nsec: 854775807\n    sec: 9223372036\n  liveliness:
        1\n  liveliness_lease_duration:\n    nsec: 854775807\n    sec: 9223372036\n\
        \  reliability: 1\n"
      serialization_format: cdr
      type: diagnostic_msgs/msg/DiagnosticArray
      type_description_hash: 
        RIHS01_5a8a36efb05fb25070fa0fb3810290c0e6cd4862b54a8fb975a1ee8dc55a333e
  - message_count: 1
    topic_metadata:
      name: /blue_0/intent
      offered_qos_profiles: "- avoid_ros_namespace_conventions: false\n  deadline:\n\
        \    nsec: 854775807\n    sec: 9223372036\n  depth: 1\n  durability: 1\n \
        \ history: 1\n  lifespan:\n    nsec: 854775807\n    sec: 9223372036\n  liveliness:
        1\n  liveliness_lease_duration:\n    nsec: 854775807\n    sec: 9223372036\n\
        \  reliability: 1\n"
      serialization_format: cdr
      type: diagnostic_msgs/msg/DiagnosticArray
      type_description_hash: 
        RIHS01_5a8a36efb05fb25070fa0fb3810290c0e6cd4862b54a8fb975a1ee8dc55a333e
  - message_count: 1
    topic_metadata:
      name: /blue_1/intent
      offered_qos_profiles: "- avoid_ros_namespace_conventions: false\n  deadline:\n\
        \    nsec: 854775807\n    sec: 9223372036\n  depth: 1\n  durability: 1\n \
        \ history: 1\n  lifespan:\n    nsec: 854775807\n    sec: 9223372036\n  liveliness:
        1\n  liveliness_lease_duration:\n    nsec: 854775807\n    sec: 9223372036\n\
        \  reliability: 1\n"
      serialization_format: cdr
      type: diagnostic_msgs/msg/DiagnosticArray
      type_description_hash: 
        RIHS01_5a8a36efb05fb25070fa0fb3810290c0e6cd4862b54a8fb975a1ee8dc55a333e
  - message_count: 2
    topic_metadata:
      name: /blue_2/intent
      offered_qos_profiles: "- avoid_ros_namespace_conventions: false\n  deadline:\n\
        \    nsec: 854775807\n    sec: 9223372036\n  depth: 1\n  durability: 1\n \
        \ history: 1\n  lifespan:\n    nsec: 854775807\n    sec: 9223372036\n  liveliness:
        1\n  liveliness_lease_duration:\n    nsec: 854775807\n    sec: 9223372036\n\
        \  reliability: 1\n"
      serialization_format: cdr
      type: diagnostic_msgs/msg/DiagnosticArray
      type_description_hash: 
        RIHS01_5a8a36efb05fb25070fa0fb3810290c0e6cd4862b54a8fb975a1ee8dc55a333e
  version: 8
