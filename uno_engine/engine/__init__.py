"""The reducer, the move generator and the Rule API. Internal: import them from `uno_engine`."""
