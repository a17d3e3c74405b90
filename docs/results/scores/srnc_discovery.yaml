format: 1
experiment: srnc_discovery
tested: nmi
origins:
  e381ff:
    commands:
    - srnc-exp -m experiment=srnc_discovery threads=1 logger=none
    hardware: Intel(R) Xeon(R) Processor @ 2.00GHz, 2 cores, 23.5 GB
tables:
  groups:
    header:
    - Method
    - Data
    - Cluster
    - Size
    - Key words
    - Typical rows
    rows:
    - - Constrained k-means (DGI)
      - arxiv_titles
      - '8'
      - '4498'
      - recognition, visual, supervised, image, vision, video, detection, audio
      - 'Self-supervised Visual Feature Learning with Deep Neural Networks: A Survey; unsupervised representation learning with deep convolutional generative adversarial networks; Learning Deep Convolutional Networks for Demosaicing'
    - - Constrained k-means (DGI)
      - arxiv_titles
      - '6'
      - '3452'
      - linear, equations, stochastic, matrix, algorithms, convex, finite, order
      - Generalization Bounds of Stochastic Gradient Descent for Wide and Deep Neural Networks; A Survey of Algorithms and Analysis for Adaptive Online Learning; An Improved Parametrization and Analysis of the EXP3++ Algorithm for Stochastic and Adversarial Bandits
    - - Constrained k-means (DGI)
      - arxiv_titles
      - '9'
      - '3150'
      - networks, neural, continual, quantization, deep, training, architecture, pruning
      - deep learning in neural networks; on the learning dynamics of deep neural networks; efficient continual learning in neural networks with embedding regularization
    - - Constrained k-means (DGI)
      - arxiv_titles
      - '5'
      - '2077'
      - fairness, social, explanations, counterfactual, media, bias, ai, news
      - 'rawlsian fairness for machine learning; A Survey on the Robustness of Feature Importance and Counterfactual Explanations; Towards A Holistic View of Bias in Machine Learning: Bridging Algorithmic Fairness and Imbalanced Learning'
    - - Constrained k-means (DGI)
      - arxiv_titles
      - '7'
      - '1490'
      - graph, networks, graphs, neural, series, equivariant, time, convolutional
      - fast and deep graph neural networks; Imbalanced Graph Classification via Graph-of-Graph Neural Networks; Data Augmentation for Graph Neural Networks
    - - SRNC
      - arxiv_titles
      - '9'
      - '3221'
      - reinforcement, learning, federated, policy, navigation, offline, agent, imitation
      - reinforcement learning a survey; Zipfian environments for Reinforcement Learning; Adaptive Policy Learning for Offline-to-Online Reinforcement Learning
    - - SRNC
      - arxiv_titles
      - '2'
      - '2117'
      - adversarial, deep, 3d, estimation, pose, network, object, examples
      - semantic adversarial deep learning; adversarial examples attacks and defenses for deep learning; vote3deep fast object detection in 3d point clouds using efficient convolutional neural networks
    - - SRNC
      - arxiv_titles
      - '0'
      - '870'
      - codes, wireless, communication, sensing, storage, optimal, intelligent, covert
      - on the existence of optimal exact repair mds codes for distributed storage; a survey on network codes for distributed storage; explicit construction of optimal exact regenerating codes for distributed storage
    - - SRNC
      - arxiv_titles
      - '3'
      - '284'
      - lidar, driving, autonomous, person, perception, identification, object, tracking
      - 'RGB and LiDAR fusion based 3D Semantic Segmentation for Autonomous Driving; SalsaNext: Fast, Uncertainty-aware Semantic Segmentation of LiDAR Point Clouds for Autonomous Driving; Investigating the Impact of Multi-LiDAR Placement on Object Detection for Autonomous Driving'
    - - SRNC
      - arxiv_titles
      - '7'
      - '211'
      - matrix, recommendation, click, data, sequential, approximate, autonomous, rate
      - Deep Learning Recommendation Model for Personalization and Recommendation Systems; Software-Hardware Co-design for Fast and Scalable Training of Deep Learning Recommendation Models; Survey on Deep Learning Techniques for Person Re-Identification Task
    - - SRNC
      - arxiv_titles
      - '4'
      - '208'
      - mechanisms, trade, optimal, sensitive, 802, divergence, ieee, based
      - The supersingular isogeny problem in genus 2 and beyond; A Survey of Privacy Attacks in Machine Learning; On the cryptanalysis of the generalized simultaneous conjugacy search problem and the security of the Algebraic Eraser
    - - SRNC
      - arxiv_titles
      - '5'
      - '173'
      - control, planning, path, systems, agent, predictive, multi, robot
      - Implementation of Nonlinear Model Predictive Path-Following Control for an Industrial Robot; A predictive safety filter for learning-based control of constrained nonlinear dynamical systems; Safe Control for Nonlinear Systems with Stochastic Uncertainty via Risk Control Barrier Functions
    - - SRNC
      - arxiv_titles
      - '1'
      - '121'
      - trajectory, prediction, motion, radar, autonomous, driving, planning, forecasting
      - 'Human Motion Trajectory Prediction: A Survey; scene lstm a model for human trajectory prediction; StopNet: Scalable Trajectory and Occupancy Prediction for Urban Autonomous Driving'
    - - SRNC
      - arxiv_titles
      - '8'
      - '22'
      - commerce, mutual, sequential, evaluating, recommendation, study, framework, transfer
      - 'A Study on the Evaluation of Generative Models; Behavior Sequence Transformer for E-commerce Recommendation in Alibaba; Zeno: An Interactive Framework for Behavioral Evaluation of Machine Learning'
    - - SRNC
      - arxiv_titles
      - '6'
      - '19'
      - voting, control, elections, complexity, approval, bribery, copeland, exact
      - control complexity in fallback voting; copeland voting fully resists constructive control; llull and copeland voting computationally resist bribery and control
    note: From each method's lowest seed.
