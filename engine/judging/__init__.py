"""The numbers behind the views of loss, probability and evaluation."""
